package dev.pronto.docs.mapping;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.failAfter;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Counterparts of the examples in ZIO Blocks' "Common Patterns". */
class ZioPatternsTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final List<String> log = new ArrayList<>();
  private final IOException printing = new IOException("printing");
  private final IOException ejecting = new IOException("ejecting");

  private void scan(boolean jammed, Consumer<String> onPage, Consumer<Throwable> onJam) {
    if (jammed) {
      onJam.accept(printing);
    } else {
      onPage.accept("page");
    }
  }

  @ParityTest
  void promiseBridgesAPairOfCallbacks() {
    assertEquals("page", Async.<String>promise(c -> scan(false, c::succeed, c::fail)).block());
    Async<String> jammed = Async.promise(c -> scan(true, c::succeed, c::fail));
    assertSame(printing, assertThrows(IOException.class, jammed::block));
  }

  private Async<String> find(String kind, int id) {
    log.add(kind);
    return id < 0 ? failAfter(1, printing) : after(1, kind + " " + id);
  }

  @ParityTest
  void aBlockDoesWhatItsFlatMapChainDoes() {
    try (scheduler) {
      Async<String> direct =
          Async.async(
              () -> {
                String book = find("book", -1).catchAll(e -> find("book", 1)).await();
                String reader = find("reader", -1).orElse(() -> Async.succeed("a visitor")).await();
                return book + " lent to " + reader;
              });
      assertEquals("book 1 lent to a visitor", scheduler.run(() -> direct));
      Async<String> chained =
          find("book", -1)
              .catchAll(e -> find("book", 1))
              .flatMap(
                  book ->
                      find("reader", -1)
                          .orElse(() -> Async.succeed("a visitor"))
                          .map(reader -> book + " lent to " + reader));
      assertEquals(direct.block(), scheduler.run(() -> chained));
      assertEquals(List.of("book", "book", "reader", "book", "book", "reader"), log);
    }
  }

  @ParityTest
  void eachReplacesAwaitInACollectionsClosure() {
    try (scheduler) {
      assertEquals(
          List.of("book 4", "book 5"),
          scheduler.run(() -> Each.map(List.of(4, 5), id -> find("book", id))));
      assertEquals(millis(2), scheduler.now());
      Async<Integer> empty = Each.reduce(List.<Integer>of(), (a, b) -> Async.succeed(a + b));
      assertThrows(UnsupportedOperationException.class, empty::block);
    }
  }

  @ParityTest
  void aFinalizerBeginsOnlyAfterPendingWork() {
    try (scheduler) {
      Async<Boolean> job =
          after(10, "print").map(log::add).ensuring(() -> Async.run(() -> log.add("eject")));
      assertEquals(List.of(), log);
      assertTrue(scheduler.run(() -> job));
      assertEquals(List.of("print", "eject"), log);
    }
  }

  @ParityTest
  void usingClosesWhatWasOpened() {
    Async<AutoCloseable> tray = Async.attempt(() -> () -> log.add("closed"));
    assertTrue(Async.using(tray, open -> Async.attempt(() -> log.add("used"))).block());
    assertEquals(List.of("used", "closed"), log);
  }

  @ParityTest
  void whenWorkAndCleanupBothFailTheCleanupsFailureIsSuppressed() {
    Async<String> job = Async.<String>fail(printing).ensuring(() -> Async.fail(ejecting));
    assertSame(printing, assertThrows(IOException.class, job::block));
    assertEquals(List.of(ejecting), List.of(printing.getSuppressed()));
  }

  @ParityTest
  void whenOnlyCleanupFailsTheValueStandsAndTheFailureIsReported() {
    try (scheduler) {
      assertEquals(
          "page", scheduler.run(() -> Async.succeed("page").ensuring(() -> Async.fail(ejecting))));
      assertEquals(List.of(ejecting), scheduler.reported());
    }
  }

  @ParityTest
  void aFinalizerThatHandlesItsOwnFailureReportsNothing() {
    try (scheduler) {
      Async<Boolean> page =
          after(1, true)
              .ensuring(() -> Async.fail(ejecting).foldCause(e -> log.add(e.getMessage()), v -> v));
      assertTrue(scheduler.run(() -> page));
      assertEquals(List.of("ejecting"), log);
      assertEquals(List.of(), scheduler.reported());
    }
  }

  @ParityTest
  void oneHandleFeedsSeveralConsumers() {
    try (scheduler) {
      Running<Boolean> index =
          Schedulers.within(scheduler, () -> Async.start(() -> log.add("built")));
      assertEquals(false, scheduler.run(() -> index.map(built -> !built)));
      assertEquals("true", scheduler.run(() -> index.map(String::valueOf)));
      assertEquals(List.of("built"), log);
    }
  }

  @ParityTest
  void drivingOneValueTwiceAtOnceRunsItOnce() {
    try (scheduler) {
      Async<Boolean> index = after(10, "built").map(log::add);
      Running<Boolean> first = index.start(scheduler);
      Running<Boolean> second = index.start(scheduler);
      assertEquals(new Pair<>(true, true), scheduler.run(() -> first.zip(second)));
      assertEquals(List.of("built"), log);
    }
  }

  @ParityTest
  void startMovesABodyOffTheCallerAndAttemptDoesNot() {
    try (scheduler) {
      Schedulers.within(scheduler, () -> Async.start(() -> log.add("start")));
      Async.attempt(() -> log.add("attempt")).start(scheduler);
      assertEquals(List.of("attempt"), log);
    }
    assertEquals(List.of("attempt", "start"), log);
  }

  @ParityTest
  void aBatchOfSettledValuesIsSettled() {
    Async<List<String>> batch =
        Async.collectAll(List.of(Async.attempt(() -> "a"), Async.attempt(() -> "b")));
    assertTrue(batch.isSettled());
    assertEquals(List.of("a", "b"), batch.block());
  }

  @ParityTest
  void aFailureInABatchCancelsTheRest() {
    try (scheduler) {
      Async<String> slow = after(99, "slow").onCancel(() -> Async.run(() -> log.add("cancelled")));
      Async<List<String>> batch = Async.collectAll(List.of(slow, find("book", -1)));
      assertThrows(IOException.class, () -> scheduler.run(() -> batch));
      assertEquals(List.of("book", "cancelled"), log);
      assertEquals(millis(1), scheduler.now());
    }
  }
}
