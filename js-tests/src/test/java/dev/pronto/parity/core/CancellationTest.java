package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Rules 12, 13 and 15: where a cancel request takes effect, and what runs afterwards. */
class CancellationTest {
  @ParityTest
  void stepsOnValuesThatHaveArrivedRunUpToTheFirstUnfinishedWait() {
    try (var w = new World()) {
      var first = new Completer<String>();
      var second = new Completer<String>();
      Running<String> third = w.start(() -> after(1, "third"));
      Running<String> run =
          w.start(
              () ->
                  first
                      .tap(w::log)
                      .andThen(second.tap(w::log))
                      .andThen(third.tap(w::log))
                      .andThen(w.job("fourth", 1).tap(w::log)));
      w.advance(1);
      first.succeed("first");
      second.succeed("second");
      run.cancel();
      w.assertEnds("cancelled at 6", run);
      w.assertLog("first at 1", "second at 1", "third at 1", "fourth stopped at 6");
    }
  }

  @ParityTest
  void aWaitThatBeginsAfterTheRequestIsCancelledWithoutDoingAnything() {
    List<Function<World, Async<?>>> waits =
        List.of(
            w -> Async.sleep(Duration.ZERO),
            w -> Async.yieldNow(),
            w -> Async.never(),
            w -> new Completer<String>(),
            w -> new PollableTest.Countdown(1),
            w -> Async.defer(() -> w.log("made")),
            w -> Async.scoped(scope -> w.log("body")));
    forEach(
        waits,
        (w, wait) -> {
          w.assertCancelledAfter(
              5, "cancelled at 10", () -> after(10, "").uncancelable().flatMap(v -> wait.apply(w)));
          w.assertLog();
        });
  }

  @ParityTest
  void aFailureThatHasArrivedIsStillRecovered() {
    try (var w = new World()) {
      var source = new Completer<String>();
      Running<String> run = w.start(() -> source.catchAll(e -> Async.succeed("recovered")));
      source.fail(new Boom("boom"));
      run.cancel();
      w.assertEnds("recovered at 0", run);
    }
  }

  @ParityTest
  void noHandlerOfTheCancelledWorkRuns() {
    try (var w = new World()) {
      Async<String> work =
          Async.<String>never()
              .catchAll(e -> w.log("catchAll").as(""))
              .catching(CancellationException.class, e -> w.log("catching").as(""))
              .orElse(() -> w.log("orElse").as(""))
              .mapError(e -> w.log("mapError").as(e).block());
      RetryPolicy policy = RetryPolicy.forever().when(e -> w.log("when").as(true).block());
      w.assertCancelledAfter(
          5,
          "cancelled at 5",
          () -> Async.retry(policy, () -> work).either().tap(v -> w.log("tap")));
      w.assertLog();
    }
  }

  @ParityTest
  void iterateBeginsNoNewTurnButMayFinish() {
    try (var w = new World()) {
      Fn<Integer, Async<Integer>> turn =
          n -> w.log("turn").andThen(after(10, n + 1).uncancelable());
      w.assertCancelledAfter(5, "cancelled at 10", () -> Async.iterate(0, n -> true, turn));
      w.assertCancelledAfter(5, "1 at 20", () -> Async.iterate(0, n -> n < 1, turn));
      w.assertLog("turn at 0", "turn at 10");
    }
  }

  @ParityTest
  void aLoopOverSettledValuesStopsAtARequestMadeMeanwhile() {
    try (var w = new World()) {
      var self = new AtomicReference<Running<Integer>>();
      Fn<Integer, Async<Integer>> turn =
          n ->
              n == 0
                  ? after(10, 1)
                  : Async.when(n == 5, () -> Async.run(self.get()::cancel)).as(n + 1);
      self.set(w.start(() -> Async.iterate(0, n -> n < 1000, turn)));
      w.assertEnds("cancelled at 10", self.get());
    }
  }

  @ParityTest
  void theLeafIsCancelledFirstAndFinalizersRunFromTheInsideOut() {
    try (var w = new World()) {
      Async<String> leaf = Async.promise(c -> c.whenCancelled(() -> w.log("leaf").block()));
      w.assertCancelledAfter(
          10,
          "cancelled at 16",
          () ->
              Async.using(
                      after(1, "resource"),
                      r -> leaf.ensuring(() -> w.logAfter(3, "inner")),
                      r -> w.logAfter(2, "release"))
                  .onCancel(() -> w.logAfter(1, "outer")));
      w.assertLog("leaf at 10", "inner at 13", "release at 15", "outer at 16");
    }
  }

  @ParityTest
  void aFinalizerMayUseEveryOperatorAsUsual() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          w.assertCancelledAfter(
              5,
              "cancelled at 15",
              () -> Async.never().ensuring(() -> operator.on(after(10, "cleaned")).tap(w::log)));
          w.assertLog("cleaned at 15");
        });
  }

  @ParityTest
  void aTimeoutInsideAFinalizerOrAnUncancelableStillCancelsItsOwnOperand() {
    try (var w = new World()) {
      Callable<Async<?>> limited =
          () -> w.job("flush", 100).timeout(ms(10)).catchAll(e -> w.log(show(e)).as(""));
      w.assertCancelledAfter(5, "cancelled at 20", () -> Async.never().ensuring(limited));
      w.assertLog("flush stopped at 20", "timeout at 20");
      w.assertCancelledAfter(5, "a at 35", () -> limited.call().uncancelable().as("a"));
      w.assertLog("flush stopped at 35", "timeout at 35");
    }
  }

  @ParityTest
  void aRequestDuringAFinalizerWaitsForItAndKeepsTheResult() {
    try (var w = new World()) {
      w.assertCancelledAfter(
          15,
          "a at 20",
          () ->
              after(10, "a")
                  .ensuring(() -> w.job("finalizer", 10))
                  .onCancel(() -> w.log("onCancel")));
      w.assertLog();
    }
  }

  @ParityTest
  void aConsumerIsActiveOnlyWhileItIsDriven() {
    try (var w = new World()) {
      Async<String> shared = w.job("shared", 100);
      Async<String> undriven = shared.map(v -> v);
      Running<String> later = w.start(() -> after(50, "").andThen(shared));
      w.assertRuns("failed: timeout at 15", () -> shared.timeout(ms(10)));
      w.assertRuns("left cancellation at 15", undriven::either);
      w.assertEnds("failed: cancellation at 50", later);
      w.assertLog("shared stopped at 15");
    }
  }

  @ParityTest
  void aConsumerThatArrivesDuringCleanupSeesACancellationItCanCatch() {
    try (var w = new World()) {
      Async<String> shared = w.job("shared", 100);
      Running<String> first = w.start(() -> shared);
      first.cancel();
      w.advance(2);
      assertEquals("left cancellation", w.finish(w.start(shared::either)));
      w.assertEnds("cancelled at 5", first);
    }
  }

  @ParityTest
  void aValueSharedInTheMiddleOfAChainOutlivesTheChainAboveIt() {
    try (var w = new World()) {
      Async<String> middle = after(10, "").flatMap(v -> w.job("work", 90)).tap(w::log);
      Running<String> top = w.start(() -> middle.map(v -> v).onCancel(() -> w.log("top stopped")));
      w.advance(20);
      Running<String> other = w.start(() -> middle);
      top.cancel();
      w.assertEnds("cancelled at 20", top);
      w.assertEnds("work at 100", other);
      w.assertLog("top stopped at 20", "work at 100");
    }
  }

  @ParityTest
  void aValueReturnedFromFlatMapCountsItsConsumersOnBothSides() {
    for (boolean cancelOuter : new boolean[] {true, false}) {
      try (var w = new World()) {
        Async<String> inner = w.job("work", 100).map(v -> v);
        Running<String> outer = w.start(() -> after(10, "").flatMap(v -> inner));
        w.advance(20);
        Running<String> direct = w.start(() -> inner);
        Running<String> leaving = cancelOuter ? outer : direct;
        leaving.cancel();
        w.assertEnds("cancelled at 20", leaving);
        w.assertEnds("work at 110", cancelOuter ? direct : outer);
      }
    }
  }

  @ParityTest
  void aValueSharedWithinOneRunIsCancelledOnceWhenBothBranchesAre() {
    try (var w = new World()) {
      Async<String> shared = w.job("shared", 100);
      w.assertCancelledAfter(
          20,
          "cancelled at 25",
          () -> Async.zip(shared.timeout(ms(10)).either(), shared.map(v -> v), shared));
      w.assertLog("shared stopped at 25");
    }
  }

  @ParityTest
  void aFinalizerMayWaitOnAValueThatTheCancelledWorkAlsoAwaited() {
    try (var w = new World()) {
      Running<String> handle = w.start(() -> after(100, "handle"));
      w.assertCancelledAfter(10, "cancelled at 100", () -> handle.ensuring(() -> handle));
    }
  }

  @ParityTest
  void cancellingOneWaiterOnNeverSpoilsItForNoOther() {
    try (var w = new World()) {
      Async<String> never = Async.never();
      w.assertCancelledAfter(5, "cancelled at 5", () -> never);
      w.assertRuns("failed: timeout at 10", () -> Async.never().timeout(ms(5)));
    }
  }
}
