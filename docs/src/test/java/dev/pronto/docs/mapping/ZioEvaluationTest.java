package dev.pronto.docs.mapping;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Cancelable;
import dev.pronto.Completer;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Counterparts of the examples in ZIO Blocks' "Evaluation Model" and "How They Work Together". */
class ZioEvaluationTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void attemptRunsItsBodyAtTheCall() {
    Async<Boolean> added = Async.attempt(() -> log.add("ran"));
    assertEquals(List.of("ran"), log);
    assertTrue(added.block());
    assertEquals(List.of("ran"), log);
  }

  @ParityTest
  void aBlockPausesAtItsFirstPendingAwaitAndNotBefore() {
    var tax = new Completer<Integer>();
    Async<Integer> bill =
        Async.async(
            () -> {
              int net = Async.succeed(100).await();
              int postage = Async.succeed(net / 20).await();
              log.add("before");
              int gross = net + postage + tax.await();
              log.add("after");
              return gross;
            });
    assertEquals(List.of("before"), log);
    tax.succeed(19);
    assertEquals(124, bill.block());
    assertEquals(List.of("before", "after"), log);
  }

  @ParityTest
  void onlyStepsAboveAPendingValueWait() {
    var word = new Completer<String>();
    Async<Integer> waiting = word.peek().map(String::trim).flatMap(w -> Async.succeed(w.length()));
    Async<String> finished = Async.succeed(" tea ").map(String::trim);
    assertFalse(waiting.isSettled());
    assertTrue(finished.isSettled());
    word.succeed(" rice ");
    assertEquals(4, waiting.block());
  }

  @ParityTest
  void aThrowInMapFailsTheResultWithOrWithoutAttempt() {
    Async<String> text = Async.succeed("ten");
    Async<Integer> bare = text.map(Integer::parseInt);
    Async<Integer> wrapped = text.flatMap(t -> Async.attempt(() -> Integer.parseInt(t)));
    assertThrows(NumberFormatException.class, bare::block);
    assertThrows(NumberFormatException.class, wrapped::block);
  }

  @ParityTest
  void droppingAHandleDoesNotStopItsWork() {
    try (scheduler) {
      scheduler.run(() -> Async.run(() -> Async.start(() -> log.add("synced"))));
      assertEquals(List.of(), log);
    }
    assertEquals(List.of("synced"), log);
  }

  @ParityTest
  @SuppressWarnings("UnnecessaryAsync") // In a real program the reference is shared.
  void aKeptHandleCancelsTheWorkThatItsSuccessorDisplaces() {
    try (scheduler) {
      var latest = new AtomicReference<Cancelable>(Cancelable.noop());
      for (String draft : List.of("first", "second")) {
        latest.getAndSet(scheduler.start(() -> after(10, draft).map(log::add))).cancel();
      }
      scheduler.advance(millis(10));
      assertEquals(List.of("second"), log);
    }
  }

  @ParityTest
  void aChainOnAPendingValueHasNoDepthLimit() {
    var zero = new Completer<Integer>();
    Async<Integer> chain = zero;
    for (int i = 0; i < 200_000; i++) {
      chain = chain.flatMap(n -> Async.succeed(n + 1));
    }
    zero.succeed(0);
    assertEquals(200_000, chain.block());
  }

  @ParityTest
  void aBlockThatNobodyDrivesNeverResumesOnAnyPlatform(Later later) {
    var entry = new Completer<String>();
    Async<Boolean> block = Async.async(() -> log.add(entry.await()));
    entry.succeed("resumed");
    later.await(Async.yieldNow().flatMap(turn -> Async.run(() -> assertEquals(List.of(), log))));
    later.await(block.flatMap(added -> Async.run(() -> assertEquals(List.of("resumed"), log))));
  }

  @ParityTest
  void zipWithCombinesTwoDelayedValues() {
    try (scheduler) {
      assertEquals(
          "ab", scheduler.run(() -> after(40, "a").zipWith(after(10, "b"), String::concat)));
      assertEquals(millis(40), scheduler.now());
    }
  }

  @ParityTest
  void collectAllKeepsInputOrderWhateverFinishesFirst() {
    try (scheduler) {
      var slowestFirst = List.of(after(30, "a"), after(20, "b"), after(10, "c"));
      assertEquals(List.of("a", "b", "c"), scheduler.run(() -> Async.collectAll(slowestFirst)));
      assertEquals(millis(30), scheduler.now());
    }
  }
}
