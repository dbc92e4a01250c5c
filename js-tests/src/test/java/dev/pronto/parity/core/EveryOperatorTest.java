package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.concurrent.Callable;

/** What holds through every operator, and through every pair of them. */
class EveryOperatorTest {
  @ParityTest
  void deliversAValueFromEveryKindOfInput() {
    forEachInput(Async.succeed("a"), "a");
  }

  @ParityTest
  void deliversNull() {
    forEachInput(Async.succeed(null), "null");
  }

  @ParityTest
  void deliversAFailureFromEveryKindOfInput() {
    forEachInput(Boom.fail("boom"), "failed: boom");
  }

  private static void forEachInput(Async<String> result, String expected) {
    for (Source source : Source.ALL) {
      forEach(
          Operator.ALL,
          (w, operator) -> {
            String ended = w.finish(w.start(() -> operator.on(source.of(w, result))));
            assertEquals(
                expected + " at " + source.arrival, ended + " at " + w.now(), source.name());
          });
    }
  }

  /** Rule 3. */
  @ParityTest
  void deliversTheVeryThrowableThroughAnyTwo() {
    forEach(
        Operator.pairs(Operator.ALL),
        (w, operator) -> {
          var boom = new Boom("boom");
          Running<String> run = w.start(() -> operator.on(Source.SLEEPING.of(w, Async.fail(boom))));
          w.assertEnds("failed: boom at 10", run);
          assertSame(boom, assertThrows(Boom.class, run::block));
        });
  }

  /** Rule 5. */
  @ParityTest
  void givesAllConsumersOneOutcomeAndDrivesItsInputOnce() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          Async<String> shared =
              build(w, () -> operator.on(after(10, "a").tap(w::log)).tap(v -> w.log("out")));
          Running<String> early = w.start(() -> shared);
          w.advance(5);
          w.assertRuns("(a, a) at 10", () -> shared.zip(shared));
          w.assertEnds("a at 10", early);
          w.assertRuns("a at 10", () -> shared);
          w.assertLog("a at 10", "out at 10");
        });
  }

  /** Rule 12. */
  @ParityTest
  void deliversAValueThatArrivedBeforeTheCancelTookEffect() {
    forEach(
        Operator.pairs(Operator.DIRECT),
        (w, operator) -> {
          var source = new Completer<String>();
          Running<String> run = w.start(() -> operator.on(source));
          source.succeed("a");
          run.cancel();
          w.assertEnds("a at 0", run);
        });
  }

  /** Rule 12. */
  @ParityTest
  void deliversWhatFinishesWhileBeingCancelled() {
    forEach(
        Operator.pairs(Operator.DIRECT),
        (w, operator) ->
            w.assertCancelledAfter(5, "a at 10", () -> operator.on(after(10, "a").uncancelable())));
    forEach(
        Operator.DIRECT,
        (w, operator) ->
            w.assertCancelledAfter(
                5,
                "failed: boom at 10",
                () -> operator.on(World.<String>failAfter(10, "boom").uncancelable())));
  }

  /** Rules 13 and 14. */
  @ParityTest
  void passesCancellationToTheLeafAndWaitsForItsCleanup() {
    forEach(
        Operator.pairs(Operator.ALL),
        (w, operator) -> {
          var leaf = new Leaf<String>();
          w.assertCancelledAfter(
              5,
              "cancelled at 15",
              () ->
                  operator
                      .on(leaf.ensuring(() -> w.logAfter(10, "inner")))
                      .foldCause(e -> w.log("caught"), v -> w.log("mapped"))
                      .ensuring(() -> w.log("outer")));
          assertEquals(1, leaf.cancels);
          assertEquals(0, leaf.pollsAfterTheEnd);
          w.assertLog("inner at 15", "outer at 15");
        });
  }

  /** Rule 14. */
  @ParityTest
  void seesSomeoneElsesCancelledHandleAsAFailureItCanCatch() {
    forEach(
        Operator.DIRECT.stream()
            .filter(o -> !List.of("select", "firstOf").contains(o.name()))
            .toList(),
        (w, operator) ->
            w.assertRuns(
                "left cancellation at 5", () -> operator.on(w.cancelledAfter(5)).either()));
  }

  /** Rule 15. */
  @ParityTest
  void keepsWorkingUntilItsLastConsumerIsCancelled() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          Async<String> shared = build(w, () -> operator.on(w.job("work", 100)));
          Running<String> first = w.start(() -> shared);
          Running<String> second = w.start(() -> shared);
          first.cancel();
          w.assertEnds("cancelled at 0", first);
          w.advance(20);
          w.assertLog();
          second.cancel();
          w.assertEnds("cancelled at 25", second);
          w.assertLog("work stopped at 25");
          w.assertRuns("left cancellation at 25", shared::either);
        });
  }

  /** Rule 15. */
  @ParityTest
  void finishesForAConsumerThatOutlivesItsFirstDriver() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          Async<String> shared = build(w, () -> operator.on(w.job("work", 100)));
          Running<String> first = w.start(() -> shared.timeout(ms(10)));
          Running<String> second = w.start(() -> shared);
          w.assertEnds("failed: timeout at 10", first);
          w.assertEnds("work at 100", second);
          w.assertLog();
        });
  }

  /** Rule 15. */
  @ParityTest
  void neverPassesCancellationIntoAHandleOrAPlainCompleter() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          Running<String> handle = w.start(() -> w.job("work", 100));
          var completer = new Completer<String>();
          w.assertCancelledAfter(5, "cancelled at 5", () -> operator.on(handle));
          w.assertCancelledAfter(5, "cancelled at 10", () -> operator.on(completer));
          w.assertEnds("work at 100", handle);
          assertTrue(completer.succeed("late"));
          assertEquals("late", completer.block());
        });
  }

  /** Rule 15. */
  @ParityTest
  void runsItsInputsFinalizersWhenDiscardedWithoutEverBeingDriven() {
    forEach(
        Operator.DIRECT,
        (w, operator) -> {
          w.assertRuns(
              "failed: boom at 5",
              () -> Boom.fail("boom").andThen(operator.on(w.job("next", 100))));
          w.assertLog("next stopped at 5");
        });
  }

  /** Rule 19. */
  @ParityTest
  void reportsAFailedCleanupOfCancelledWorkOnce() {
    forEach(
        Operator.pairs(Operator.ALL),
        (w, operator) -> {
          w.assertCancelledAfter(
              5,
              "cancelled at 6",
              () -> operator.on(Async.<String>never().ensuring(() -> failAfter(1, "cleanup"))));
          w.assertReported("cleanup");
        });
  }

  /** Rule 19. */
  @ParityTest
  void suppressesAFailedCleanupOnTheTimeoutThatCausedIt() {
    forEach(
        Operator.DIRECT,
        (w, operator) ->
            w.assertRuns(
                "failed: timeout+[cleanup] at 6",
                () ->
                    operator
                        .on(Async.<String>never().ensuring(() -> failAfter(1, "cleanup")))
                        .timeout(ms(5))));
  }

  /** Builds a value with the world's scheduler as the current one, and does not drive it. */
  @SuppressWarnings("pronto:nested") // The inner value is data.
  private static Async<String> build(World w, Callable<Async<String>> make) {
    return w.clock.run(() -> Async.attempt(make));
  }
}
