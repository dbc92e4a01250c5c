package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;

import dev.pronto.Async;
import dev.pronto.RetryPolicy;
import dev.pronto.Tasks;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.function.UnaryOperator;

/** A failure that is dropped does not take the cleanup failures on it along (rule 19). */
class DroppedFailureTest {
  /** Ways for a failure at 10 to lose to a value at 20. */
  private static final List<UnaryOperator<Async<String>>> DROPPING =
      List.of(
          loser -> Async.firstSuccessOf(List.of(loser, after(20, "a"))),
          loser -> Async.firstSuccessOf(List.of(loser.start(), after(20, "a"))),
          loser -> Tasks.anyFirst(List.of(loser.start(), after(20, "a").start())),
          loser ->
              Async.firstOf(List.of(loser.uncancelable(), after(1, "a"))).tap(a -> after(10, a)),
          loser ->
              Async.firstSuccessOf(
                  List.of(
                      World.<String>failAfter(5, "first")
                          .zipWith(loser.uncancelable(), String::concat),
                      after(20, "a"))),
          loser ->
              Async.firstSuccessOf(
                  List.of(Async.scoped(s -> s.fork(() -> loser)), after(20, "a"))));

  private static Async<String> failsTwice() {
    return World.<String>failAfter(10, "own").ensuring(() -> Boom.fail("cleanup"));
  }

  @ParityTest
  void aFinalizersFailureIsReported() {
    forEach(
        DROPPING,
        (w, dropping) -> {
          w.assertRuns("a at 20", () -> dropping.apply(failsTwice()));
          w.assertReported("cleanup");
        });
  }

  @ParityTest
  void aReleasesFailureIsReported() {
    forEach(
        DROPPING,
        (w, dropping) -> {
          w.assertRuns(
              "a at 20",
              () ->
                  dropping.apply(
                      Async.using(Async.done(), r -> after(10, "b"), r -> Boom.fail("release"))));
          w.assertReported("release");
        });
  }

  @ParityTest
  void itIsReportedAfterTheFailureHasBeenPassedOn() {
    List<UnaryOperator<Async<String>>> passing =
        List.of(
            failing -> Async.async(() -> failing.await()),
            failing -> failing.catching(ArithmeticException.class, e -> Async.succeed("caught")),
            failing -> Async.retry(RetryPolicy.attempts(1), () -> failing));
    forEach(
        passing,
        (w, pass) -> {
          w.assertRuns("a at 20", () -> DROPPING.get(0).apply(pass.apply(failsTwice())));
          w.assertReported("cleanup");
        });
  }

  @ParityTest
  void aRaceThatTimesOutKeepsTheCleanupFailureOfAnOperandThatHadFailed() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: timeout+[cleanup] at 20",
          () -> Async.firstSuccessOf(List.of(failsTwice(), Async.never())).timeout(World.ms(20)));
    }
  }

  @ParityTest
  void nothingIsReportedIfTheFailureIsKept() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: first+[own+[cleanup]] at 10",
          () -> Async.firstSuccessOf(List.of(failAfter(5, "first"), failsTwice())));
    }
  }

  @ParityTest
  void aSharedFailureThatTwoRacesDropIsReportedOnce() {
    try (var w = new World()) {
      Async<String> shared = failsTwice();
      UnaryOperator<Async<String>> race = DROPPING.get(0);
      w.assertRuns("(a, a) at 20", () -> race.apply(shared).zip(race.apply(shared)));
      w.assertReported("cleanup");
    }
  }
}
