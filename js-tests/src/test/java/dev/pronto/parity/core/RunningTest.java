package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;

/** {@link Running}: its states, and what cancelling it means to others (rules 14, 16 and 19). */
class RunningTest {
  @ParityTest
  void stateAndOutcomeTellEveryEndingApart() {
    try (var w = new World()) {
      List<Running<String>> handles =
          List.of(
              w.start(() -> after(10, null)),
              w.start(() -> failAfter(10, "boom")),
              w.start(() -> w.<String>cancelledAfter(10).map(v -> v)),
              w.cancelledAfter(10));
      handles.forEach(w::assertPending);
      w.assertRuns(
          "[null, failed: boom, failed: cancellation, cancelled] at 10",
          () -> Each.map(handles, Running::outcome));
      assertEquals(
          List.of(
              Running.State.SUCCEEDED,
              Running.State.FAILED,
              Running.State.FAILED,
              Running.State.CANCELLED),
          handles.stream().map(Running::state).toList());
    }
  }

  @ParityTest
  void startingASettledValueSchedulesNothingAndCannotBeCancelled() {
    try (var w = new World()) {
      Running<String> run = Async.succeed("a").start(w.clock);
      assertEquals(Running.State.SUCCEEDED, run.state());
      run.cancel(e -> w.log("reported").block());
      assertNull(run.cancelAndJoin().block());
      assertEquals("a", run.block());
      w.assertLog();
    }
  }

  @ParityTest
  void aCancelledHandleSettlesOnlyAfterCleanupAndOthersMayCatchThat() {
    try (var w = new World()) {
      Running<String> run = w.start(() -> w.job("work", 100));
      Running<String> observer =
          w.start(() -> run.catching(CancellationException.class, e -> Async.succeed("caught")));
      run.close();
      w.advance(4);
      w.assertPending(run);
      w.assertEnds("caught at 5", observer);
      assertThrows(CancellationException.class, run::block);
    }
  }

  @ParityTest
  void cancelAndJoinCancelsAtTheCallAndCompletesOnceSettled() {
    try (var w = new World()) {
      Running<String> run = w.start(() -> w.job("work", 100));
      Async<Void> joined = run.cancelAndJoin();
      w.advance(5);
      w.assertLog("work stopped at 5");
      w.assertRuns("null at 5", () -> joined);

      Running<Object> failing = w.start(() -> failAfter(10, "boom").uncancelable());
      w.assertRuns("null at 15", failing::cancelAndJoin);
      w.assertEnds("failed: boom at 15", failing);
    }
  }

  /** Rule 13. */
  @ParityTest
  void cancellingTwiceCleansUpOnce() {
    try (var w = new World()) {
      Running<Object> run = w.start(() -> Async.never().ensuring(() -> w.logAfter(10, "cleaned")));
      run.cancel();
      w.advance(5);
      run.cancel();
      w.assertEnds("cancelled at 10", run);
      w.assertLog("cleaned at 10");
    }
  }

  @ParityTest
  void aRunMayCancelItself() {
    try (var w = new World()) {
      var self = new AtomicReference<Running<String>>();
      self.set(
          w.start(
              () ->
                  after(10, "a")
                      .tap(v -> Async.run(self.get()::cancel))
                      .tap(w::log)
                      .andThen(w.job("next", 100))));
      w.assertEnds("cancelled at 15", self.get());
      w.assertLog("a at 10", "next stopped at 15");
    }
  }

  /** Rule 15. */
  @ParityTest
  void startingAHandleAgainGivesAWaiterThatLeavesWithoutStoppingIt() {
    try (var w = new World()) {
      Running<String> work = w.start(() -> w.job("work", 100));
      w.assertCancelledAfter(10, "cancelled at 10", () -> work.start(w.clock));
      w.assertCancelledAfter(10, "cancelled at 20", work::outcome);
      w.assertEnds("work at 100", work);
    }
  }

  @ParityTest
  void theWinningCancelsReporterHearsOfAllCleanupFailuresOnce() {
    try (var w = new World()) {
      Running<Object> run =
          w.start(
              () ->
                  Async.never()
                      .ensuring(() -> failAfter(1, "inner"))
                      .ensuring(() -> Boom.raise("outer")));
      run.cancel(e -> w.log("first " + show(e)).block());
      run.cancel(e -> w.log("second " + show(e)).block());
      w.assertEnds("cancelled at 1", run);
      w.assertLog("first inner+[outer] at 1");
    }
  }

  /** Rule 20. */
  @ParityTest
  void aReporterOrListenerThatThrowsDisturbsNoOtherWaiter() {
    try (var w = new World()) {
      Running<Object> run = w.start(() -> Async.never().ensuring(() -> Boom.fail("cleanup")));
      Running<Object> before = w.start(() -> run.map(v -> v));
      run.onSettled(
          outcome -> {
            throw new IllegalStateException("listener");
          });
      Running<Object> behind = w.start(() -> run.map(v -> v));
      run.cancel(
          failure -> {
            throw new IllegalStateException("reporter");
          });
      assertTrue(w.finish(before).startsWith("failed: cancellation"));
      assertTrue(w.finish(behind).startsWith("failed: cancellation"));
      String reports = show(w.clock.reported());
      for (String expected : List.of("listener", "reporter", "cleanup")) {
        assertTrue(reports.contains(expected), reports);
      }
      w.skipReports();
    }
  }

  @ParityTest
  void onSettledHearsTheOutcomeOnceWhetherAddedBeforeOrAfter() {
    try (var w = new World()) {
      Running<String> run = w.start(() -> after(10, "a"));
      run.onSettled(outcome -> w.log("before " + show(outcome)).block());
      w.advance(20);
      run.onSettled(outcome -> w.log("after " + show(outcome)).block());
      w.assertLog("before a at 10", "after a at 20");
    }
  }

  @ParityTest
  void aBodyCancelledBeforeItBeginsNeverRuns() {
    try (var w = new World()) {
      w.assertRuns(
          "CANCELLED at 0",
          () -> {
            Running<Void> body = Async.start(() -> w.log("began").block());
            body.cancel();
            return Async.succeed(body.state());
          });
      w.advance(10);
      w.assertLog();
    }
  }

  @ParityTest
  void aBodyCancelledAfterItBeganRunsOnBehindASettledHandle() {
    try (var w = new World()) {
      var self = new AtomicReference<Running<Void>>();
      Callable<Void> body =
          () -> {
            self.get().cancel();
            return w.log("went on " + self.get().state()).block();
          };
      w.start(() -> Async.run(() -> self.set(Async.start(body))));
      w.assertEnds("cancelled at 0", self.get());
      w.assertLog("went on CANCELLED at 0");
    }
  }

  /** Rules 9 and 19. */
  @ParityTest
  void startAndForgetReportsAFailureOnceAndATimeoutAsATimeout() {
    try (var w = new World()) {
      w.start(() -> Async.run(() -> Boom.fail("settled").startAndForget()));
      w.assertReported("settled");
      w.start(() -> Async.run(() -> after(5, "fine").startAndForget()));
      w.start(() -> Async.run(() -> Async.never().timeout(ms(10)).startAndForget()));
      w.advance(10);
      w.assertReported("timeout");
    }
  }

  @ParityTest
  void aFailureThatIsObservedLateIsNotReported() {
    try (var w = new World()) {
      w.assertRuns(
          "caught boom at 100",
          () -> {
            Running<String> slow = after(100, "a").start();
            Running<String> failing = World.<String>failAfter(10, "boom").start();
            return slow.andThen(failing.catchAll(e -> Async.succeed("caught " + show(e))));
          });
      w.assertReported();
    }
  }
}
