package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.harness.Engine;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rule 4: depth and length cost no stack. */
class DepthTest {
  /** Well past what any engine's stack holds, at the several frames a level would take. */
  private static final int DEEP = 10_000;

  private static final int MANY = 100_000;

  @ParityTest(on = {Engine.JVM, Engine.NODE})
  void aMillionMapsCompleteFailAndCancel() {
    assertEndsEveryWay(new Operator("map", a -> a.map(v -> v)), 1_000_000);
  }

  @ParityTest(on = {Engine.JVM, Engine.NODE})
  void aFoldOfZipWithAndTimeoutCompletesFailsAndCancels() {
    Duration hour = Duration.ofHours(1);
    assertEndsEveryWay(
        new Operator("fold", a -> a.zipWith(Async.done(), (v, none) -> v).timeout(hour)), MANY);
  }

  @ParityTest(on = Engine.JVM)
  void everyOperatorNestedDeepCompletesFailsAndCancels() {
    Operator.ALL.forEach(operator -> assertEndsEveryWay(operator, DEEP));
  }

  @ParityTest
  void allOperatorsNestedInTurnCompleteFailAndCancel() {
    UnaryOperator<Async<String>> all =
        input -> {
          for (Operator operator : Operator.ALL) {
            input = operator.on(input);
          }
          return input;
        };
    assertEndsEveryWay(new Operator("all", all), DEEP / Operator.ALL.size());
  }

  private static void assertEndsEveryWay(Operator operator, int depth) {
    forEach(
        List.of("a", "failed: boom", "cancelled"),
        (w, ending) -> {
          var leaf = new Leaf<String>();
          Running<String> run = w.start(() -> printed(nest(operator, depth, leaf)));
          assertFalse(run.toString().isEmpty());
          switch (ending) {
            case "a" -> leaf.complete(Async.succeed("a"));
            case "cancelled" -> run.cancel();
            default -> leaf.complete(Boom.fail("boom"));
          }
          assertEquals(ending, w.finish(run), operator.name());
          assertEquals(ending.equals("cancelled") ? 1 : 0, leaf.cancels, operator.name());
        });
  }

  private static Async<String> nest(Operator operator, int depth, Async<String> leaf) {
    Async<String> nested = leaf;
    for (int level = 0; level < depth; level++) {
      nested = operator.on(nested);
    }
    return nested;
  }

  private static Async<String> printed(Async<String> value) {
    assertFalse(value.toString().isEmpty());
    return value;
  }

  @ParityTest(on = Engine.JVM)
  void aDeepValueThatWasNeverDrivenIsDiscarded() {
    forEach(
        Operator.DIRECT,
        (w, operator) -> {
          var leaf = new Leaf<String>();
          w.assertRuns(
              "failed: boom at 0", () -> Boom.fail("boom").andThen(nest(operator, DEEP, leaf)));
          assertEquals(1, leaf.cancels);
        });
  }

  @ParityTest
  void recursionThroughPendingValuesRunsInConstantStack() {
    List<Supplier<Async<Void>>> waits =
        List.of(Async::yieldNow, () -> Async.defer(Async::done), () -> Async.sleep(ms(1)));
    forEach(waits, (w, wait) -> assertEquals(2 * DEEP, w.clock.run(() -> count(wait, 2 * DEEP))));
  }

  /** Not a tail call: every level leaves a map behind. */
  private static Async<Integer> count(Supplier<Async<Void>> wait, int left) {
    return left == 0
        ? Async.succeed(0)
        : wait.get().flatMap(none -> count(wait, left - 1)).map(n -> n + 1);
  }

  @ParityTest
  void finalizersNestedInFinalizersRunInConstantStack() {
    try (var w = new World()) {
      w.assertCancelledAfter(
          1, "cancelled at 1", () -> Async.never().ensuring(() -> cleanUp(w, DEEP)));
      w.assertLog("innermost at 1");
    }
  }

  private static Async<Void> cleanUp(World w, int left) {
    return left == 0
        ? w.log("innermost")
        : Async.defer(Async::done).ensuring(() -> cleanUp(w, left - 1));
  }

  @ParityTest
  void loopsTakeAHundredThousandSettledOrPendingItems() {
    List<Integer> items = IntStream.range(0, MANY).boxed().toList();
    var again = new Boom("again");
    forEach(
        List.of(Source.SETTLED, Source.COMPLETED_EARLIER, Source.DEFERRED),
        (w, source) -> {
          Fn<Integer, Async<Integer>> same = i -> source.of(w, Async.succeed(i));
          assertEquals(items, w.clock.run(() -> Each.map(items, same)));
          assertEquals(items, w.clock.run(() -> Each.mapPar(items, 8, same)));
          w.assertRuns(
              MANY + " at 0", () -> Async.iterate(0, n -> n < MANY, n -> same.apply(n + 1)));
          var calls = new AtomicInteger();
          w.assertRuns(
              "null at 0",
              () ->
                  Async.retry(
                      RetryPolicy.attempts(MANY),
                      () ->
                          source.of(
                              w,
                              calls.incrementAndGet() < MANY ? Async.fail(again) : Async.done())));
        });
  }

  /** Rule 7: with a cost per wake that grew with the batch, this would take hours. */
  @ParityTest
  void aWideBatchCompletesOneInputAtATimeInAnyOrder() {
    try (var w = new World()) {
      List<Completer<Integer>> inputs =
          Stream.generate(Completer<Integer>::new).limit(MANY).toList();
      Running<List<Integer>> run = w.start(() -> Async.collectAll(inputs));
      for (int turn = 0; turn < MANY; turn++) {
        int index = turn * 7_919 % MANY; // A prime stride visits each index once.
        inputs.get(index).succeed(index);
        w.clock.runUntilIdle();
      }
      assertEquals(IntStream.range(0, MANY).boxed().toList(), run.block());
    }
  }
}
