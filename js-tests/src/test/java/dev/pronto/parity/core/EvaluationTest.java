package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.function.UnaryOperator;

/** When functions run (rules 1, 2 and 6), and what the sequential operators give. */
class EvaluationTest {
  private record Step(
      String name, Fn<Async<String>, Async<?>> apply, String onValue, String onFailure) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final String BOOM = "failed: boom";

  private static final List<Step> STEPS =
      List.of(
          new Step("map", a -> a.map(v -> v + "!"), "a!", BOOM),
          new Step("flatMap", a -> a.flatMap(v -> Async.succeed(v + "!")), "a!", BOOM),
          new Step("flatMap to a failure", a -> a.flatMap(Boom::fail), "failed: a", BOOM),
          new Step("tap", a -> a.tap(v -> Async.succeed("dropped")), "a", BOOM),
          new Step("tap that fails", a -> a.tap(Boom::fail), "failed: a", BOOM),
          new Step("as", a -> a.as("b"), "b", BOOM),
          new Step("as null", a -> a.as(null), "null", BOOM),
          new Step("unit", Async::unit, "null", BOOM),
          new Step("andThen", a -> a.andThen(Async.succeed("b")), "b", BOOM),
          new Step("andAlso", a -> a.andAlso(Async.succeed("b")), "a", BOOM),
          new Step("catchAll", a -> a.catchAll(e -> Async.succeed(e.getMessage())), "a", "boom"),
          new Step("catching", a -> a.catching(Boom.class, e -> Async.succeed("b")), "a", "b"),
          new Step(
              "catching a supertype",
              a -> a.catching(Exception.class, e -> Async.succeed("b")),
              "a",
              "b"),
          new Step(
              "catching another type",
              a -> a.catching(RuntimeException.class, e -> Async.succeed("b")),
              "a",
              BOOM),
          new Step("mapError", a -> a.mapError(e -> new Boom("other")), "a", "failed: other"),
          new Step("orElse", a -> a.orElse(() -> Async.succeed("b")), "a", "b"),
          new Step(
              "foldCause", a -> a.foldCause(Throwable::getMessage, v -> v + "!"), "a!", "boom"),
          new Step("either", Async::either, "right a", "left boom"),
          new Step("uncancelable", Async::uncancelable, "a", BOOM),
          new Step("when", a -> Async.when(true, () -> a), "null", BOOM),
          new Step("unless", a -> Async.unless(false, () -> a), "null", BOOM));

  @ParityTest
  void eachStepGivesTheSameAnswerFromEveryKindOfInput() {
    for (Source source : Source.ALL) {
      String when = " at " + source.arrival;
      forEach(
          STEPS,
          (w, step) ->
              w.assertRuns(
                  step.onValue + when, () -> step.apply.apply(source.of(w, Async.succeed("a")))));
      forEach(
          STEPS,
          (w, step) ->
              w.assertRuns(
                  step.onFailure + when, () -> step.apply.apply(source.of(w, Boom.fail("boom")))));
    }
  }

  /** Rule 1. */
  @ParityTest
  void aStepOnASettledValueIsSettledAtOnce() {
    for (Source source : List.of(Source.SETTLED, Source.COMPLETED_EARLIER)) {
      forEach(
          STEPS,
          (w, step) -> {
            assertTrue(step.apply.apply(source.of(w, Async.succeed("a"))).isSettled());
            assertTrue(step.apply.apply(source.of(w, Boom.fail("boom"))).isSettled());
          });
    }
  }

  /** Rule 1. */
  @ParityTest
  void aValueThatHasSettledSinceItWasMadeCountsAsSettled() {
    for (Source source : Source.ALL) {
      forEach(
          List.<UnaryOperator<Async<String>>>of(a -> a, a -> a.map(v -> v), a -> a.timeout(ms(50))),
          (w, wrap) -> {
            Async<String> input = wrap.apply(source.of(w, Async.succeed("a")));
            w.finish(w.start(() -> input));
            assertTrue(input.tap(w::log).isSettled(), source.name());
            w.assertLog("a at " + source.arrival);
          });
    }
  }

  /** Rule 1. */
  @ParityTest
  @SuppressWarnings("pronto:nested") // Only the call matters.
  void constructorsRunTheirBodiesAtTheCall() {
    try (var w = new World()) {
      List<Async<?>> made =
          List.of(
              Async.attempt(() -> w.log("attempt")),
              Async.run(() -> w.log("run").block()),
              Async.promise(completer -> completer.succeed(w.log("promise"))),
              Async.when(true, () -> w.log("when")),
              Async.when(false, () -> w.log("not when")),
              Async.unless(false, () -> w.log("unless")),
              Async.unless(true, () -> w.log("not unless")));
      w.assertLog("attempt at 0", "run at 0", "promise at 0", "when at 0", "unless at 0");
      made.forEach(value -> assertTrue(value.isSettled()));
    }
  }

  /** Rule 2. */
  @ParityTest
  void aFunctionOnAPendingValueRunsOnlyWhenDriven() {
    try (var w = new World()) {
      var source = new Completer<String>();
      Async<String> result = source.tap(w::log);
      source.succeed("a");
      w.advance(10);
      w.assertLog();
      assertEquals("a", result.block());
      w.assertLog("a at 10");
    }
  }

  /** Rule 2. */
  @ParityTest
  void completingOnlyWakesTheDriver() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          var source = new Completer<String>();
          Running<String> run = w.start(() -> operator.on(source.tap(w::log)));
          source.succeed("a");
          w.assertLog();
          w.assertEnds("a at 0", run);
          w.assertLog("a at 0");
        });
  }

  /** Rule 2. */
  @ParityTest
  void drivingOneBranchLeavesItsSiblingAndItsSuccessorAlone() {
    try (var w = new World()) {
      Async<String> trunk = after(10, "a").tap(v -> w.log("trunk"));
      Async<String> left = trunk.tap(v -> w.log("left"));
      Async<String> right = trunk.tap(v -> w.log("right"));
      Async<String> tip = left.tap(v -> w.log("tip"));
      w.assertRuns("a at 10", () -> left);
      w.assertLog("trunk at 10", "left at 10");
      w.assertRuns("(a, a) at 10", () -> right.zip(tip));
      w.assertLogInAnyOrder("right at 10", "tip at 10");
    }
  }

  /** Rule 2. */
  @ParityTest
  void startLeavesPendingWorkToTheScheduler() {
    try (var w = new World()) {
      Running<Void> run = Async.defer(() -> w.log("made")).start(w.clock);
      w.assertLog();
      w.assertEnds("null at 0", run);
      w.assertLog("made at 0");
    }
  }

  @ParityTest
  void deferMakesItsValueOnceWhenFirstDriven() {
    try (var w = new World()) {
      Async<String> deferred = Async.defer(() -> w.log("made").andThen(after(10, "a")));
      w.advance(5);
      w.assertLog();
      w.assertRuns("(a, a) at 15", () -> deferred.zip(deferred));
      w.assertRuns("a at 15", () -> deferred);
      w.assertLog("made at 5");
    }
  }

  /** Rule 6. */
  @ParityTest
  @SuppressWarnings("pronto:nested") // The inner value is data.
  void anAsyncHeldAsAValueIsNeverDrivenOrFlattened() {
    var leaf = new Leaf<String>();
    List<Async<String>> held =
        List.of(leaf, leaf.map(v -> v), Boom.fail("held"), Async.succeed("a"), new Completer<>());
    for (Async<String> value : held) {
      forEach(
          Source.ALL,
          (w, source) -> {
            Async<Async<String>> outer = source.of(w, Async.succeed(value));
            List<Async<Async<String>>> carriers =
                List.of(
                    outer,
                    outer.map(v -> v),
                    outer.as(value),
                    outer.flatMap(v -> Async.attempt(() -> v)),
                    outer.foldCause(e -> value, v -> v),
                    outer.zipWith(outer, (a, b) -> a),
                    outer.timeout(ms(50)).ensuring(Async::yieldNow),
                    Async.firstOf(List.of(outer)));
            for (Async<String> delivered : w.clock.run(() -> Async.collectAll(carriers))) {
              assertSame(value, delivered);
            }
          });
    }
    assertEquals(0, leaf.polls() + leaf.cancels);
  }

  /** Rule 6. */
  @ParityTest
  void aThrowableHeldAsAValueIsASuccess() {
    forEach(
        Source.ALL,
        (w, source) ->
            w.assertRuns(
                "right held at " + source.arrival,
                () -> source.of(w, Async.succeed(new Boom("held"))).map(v -> v).either()));
  }

  @ParityTest
  void flattenRemovesOneLevel() {
    try (var w = new World()) {
      Async<String> innermost = Async.never();
      assertSame(innermost, w.clock.run(() -> Async.flatten(after(5, after(5, innermost)))));
      assertEquals(10, w.now());
    }
  }

  @ParityTest
  void tapWaitsForItsEffect() {
    try (var w = new World()) {
      w.assertRuns("a at 15", () -> after(10, "a").tap(v -> w.logAfter(5, v)));
      w.assertLog("a at 15");
    }
  }

  @ParityTest
  void iterateStepsWhileItsCheckHolds() {
    try (var w = new World()) {
      assertEquals(7, Async.iterate(7, n -> false, n -> Boom.fail("stepped")).block());
      w.assertRuns(
          "5 at 30",
          () ->
              Async.iterate(
                  0, n -> n < 5, n -> n % 2 == 0 ? after(10, n + 1) : Async.succeed(n + 1)));
      w.assertRuns(
          "failed: third at 50",
          () -> Async.iterate(0, n -> true, n -> n == 2 ? Boom.fail("third") : after(10, n + 1)));
    }
  }
}
