package dev.pronto.docs;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** The snippets of cancellation.md. */
class CancellationTest {
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void cancellingRunsFinalizersAndNothingElse() {
    try (var scheduler = new TestScheduler()) {
      // region: cancellation-handle
      Running<String> download =
          fetch("film")
              .onCancel(() -> record("delete the partial file"))
              .orElse(() -> fetch("trailer")) // cancelled work is not recovered
              .ensuring(() -> record("hide the progress bar"))
              .start(scheduler);

      download.cancel(); // returns at once
      scheduler.runUntilIdle();

      assertEquals(List.of("delete the partial file", "hide the progress bar"), log);
      assertThrows(CancellationException.class, download::block);
      // endregion
    }
  }

  @ParityTest
  void aTimeoutStopsWorkButNotAHandle() {
    try (var scheduler = new TestScheduler()) {
      // region: cancellation-ownership
      Async<String> owned = fetch("prices"); // takes 3 s
      Async<String> stops = owned.timeout(Duration.ofSeconds(1));

      Running<String> shared = fetch("prices").start(scheduler);
      Async<String> onlyLeaves = shared.timeout(Duration.ofSeconds(1));

      assertThrows(TimedOutException.class, () -> scheduler.run(() -> stops));
      assertThrows(TimedOutException.class, () -> scheduler.run(() -> onlyLeaves));
      assertThrows(CancellationException.class, () -> scheduler.run(() -> owned));
      assertEquals("prices", scheduler.run(() -> shared));
      // endregion
    }
  }

  // region: cancellation-using
  Async<String> lookUp(String key) {
    return Async.using(borrow(), connection -> query(connection, key), this::giveBack);
  }

  // endregion

  @ParityTest
  void theConnectionGoesBackWhereverTheCancelLands() {
    int replays =
        TestScheduler.cancelAtEachStep(
            scheduler -> lookUp("tea"),
            outcome -> {
              assertEquals(List.of("borrowed", "returned"), log);
              log.clear();
            });
    assertTrue(replays > 2);
  }

  // region: cancellation-uncancelable
  Async<Void> transfer() {
    return withdraw().flatMap(money -> deposit(money)).uncancelable();
  }

  // endregion

  @ParityTest
  void aTransferIsNeverCutInHalf() {
    try (var scheduler = new TestScheduler()) {
      assertNull(scheduler.run(() -> transfer().timeout(millis(15))));
      assertEquals(List.of("deposited 5"), log);
    }
  }

  private static Async<Integer> withdraw() {
    return after(10, 5);
  }

  private Async<Void> deposit(int money) {
    return after(10, "deposited " + money).flatMap(this::record);
  }

  private Async<String> borrow() {
    return after(10, "connection").tap(connection -> record("borrowed"));
  }

  private static Async<String> query(String connection, String key) {
    return after(10, key + " from " + connection);
  }

  private Async<Void> giveBack(String connection) {
    assertEquals("connection", connection);
    return after(10, "returned").flatMap(this::record);
  }

  private static Async<String> fetch(String name) {
    return after(3000, name);
  }

  private Async<Void> record(String text) {
    return Async.run(() -> log.add(text));
  }
}
