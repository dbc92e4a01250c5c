package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Rule 7: operators that need all of their inputs. */
class ZipTest {
  /** An operator over three inputs, with its results as a list. */
  private record Batch(String name, Fn<List<Async<String>>, Async<List<String>>> combine) {
    Async<List<String>> of(Async<String> a, Async<String> b, Async<String> c) throws Exception {
      return combine.apply(List.of(a, b, c));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Batch> BATCHES =
      List.of(
          new Batch("collectAll", in -> Async.collectAll(in)),
          new Batch("mapPar", in -> Each.mapPar(in, 3, input -> input)),
          new Batch(
              "zip 3",
              in ->
                  Async.zip(in.get(0), in.get(1), in.get(2))
                      .map(t -> List.of(t.first(), t.second(), t.third()))),
          new Batch(
              "zip 4",
              in ->
                  Async.zip(in.get(0), Async.succeed(0), in.get(1), in.get(2))
                      .map(q -> List.of(q.first(), q.third(), q.fourth()))),
          new Batch(
              "zip and zipWith",
              in ->
                  in.get(0)
                      .zip(in.get(1))
                      .zipWith(in.get(2), (p, c) -> List.of(p.first(), p.second(), c))));

  @ParityTest
  void inputsRunConcurrentlyAndResultsKeepTheirOrder() {
    forEach(
        BATCHES,
        (w, batch) ->
            w.assertRuns(
                "[a, b, c] at 30", () -> batch.of(after(30, "a"), after(10, "b"), after(20, "c"))));
  }

  @ParityTest
  void inputsThatCanAdvanceTogetherDoSoInTheirOrder() {
    forEach(
        BATCHES,
        (w, batch) -> {
          Function<String, Async<String>> input =
              name -> Async.defer(() -> w.log(name).andThen(after(10, name))).tap(w::log);
          w.assertRuns(
              "[a, b, c] at 10",
              () -> batch.of(input.apply("a"), input.apply("b"), input.apply("c")));
          w.assertLog("a at 0", "b at 0", "c at 0", "a at 10", "b at 10", "c at 10");
        });
  }

  @ParityTest
  void anyTwoKindsOfInputMix() {
    for (Source x : Source.ALL) {
      for (Source y : Source.ALL) {
        forEach(
            BATCHES,
            (w, batch) ->
                w.assertRuns(
                    "[a, b, c] at " + Math.max(x.arrival, y.arrival),
                    () ->
                        batch.of(
                            x.of(w, Async.succeed("a")),
                            Async.succeed("b"),
                            y.of(w, Async.succeed("c")))));
      }
    }
  }

  /** Rule 1. */
  @ParityTest
  void settledInputsGiveASettledResult() {
    Async<String> a = Async.succeed("a");
    forEach(
        BATCHES,
        (w, batch) -> {
          assertTrue(batch.of(a, a, a).isSettled());
          assertTrue(batch.of(a, Boom.fail("boom"), a).isSettled());
        });
  }

  @ParityTest
  void theFirstFailureCancelsTheRestAndArrivesAfterTheirCleanup() {
    for (Source source : Source.ALL) {
      forEach(
          BATCHES,
          (w, batch) -> {
            String when = " at " + (source.arrival + 5);
            w.assertRuns(
                "failed: boom" + when,
                () -> batch.of(w.job("a", 100), w.job("b", 100), source.of(w, Boom.fail("boom"))));
            w.assertLogInAnyOrder("a stopped" + when, "b stopped" + when);
          });
    }
  }

  /** Rule 15. */
  @ParityTest
  void aFailureThatIsAlreadyThereStillRunsTheFinalizersOfLaterInputs() {
    try (var w = new World()) {
      Async<String> boom = Boom.fail("boom");
      w.assertRuns("failed: boom at 5", () -> boom.zip(w.job("a", 100)));
      w.assertRuns("failed: boom at 10", () -> Async.collectAll(List.of(boom, w.job("b", 100))));
      w.assertLog("a stopped at 5", "b stopped at 10");
    }
  }

  /** Rule 19. */
  @ParityTest
  void failuresThatComeTogetherOrFromCancellingAreSuppressedOnTheFirst() {
    forEach(
        BATCHES.subList(0, 4),
        (w, batch) -> {
          Async<String> aborting = Async.promise(c -> c.whenCancelled(() -> Boom.raise("abort")));
          String ended =
              w.finish(w.start(() -> batch.of(failAfter(10, "a"), failAfter(10, "b"), aborting)));
          assertTrue(
              List.of("failed: a+[b, abort]", "failed: a+[abort, b]").contains(ended), ended);
        });
  }

  /** Rule 19. */
  @ParityTest
  void aSharedFailureIsNotSuppressedOnItselfOrTwice() {
    forEach(
        BATCHES,
        (w, batch) -> {
          Async<String> first = failAfter(10, "first");
          w.assertRuns("failed: first at 10", () -> batch.of(first, first, first));
          Async<String> late = World.<String>failAfter(20, "late").uncancelable();
          w.assertRuns(
              "failed: early+[late] at 30", () -> batch.of(failAfter(10, "early"), late, late));
        });
  }

  /** Rule 14. */
  @ParityTest
  void aCancelledHandleAmongTheInputsIsAFailure() {
    forEach(
        BATCHES,
        (w, batch) ->
            w.assertRuns(
                "failed: cancellation at 15",
                () -> batch.of(w.job("a", 100), w.cancelledAfter(10), Async.succeed("c"))));
  }

  /** Rule 13. */
  @ParityTest
  void cancellingStopsAllUnfinishedInputsTogether() {
    forEach(
        BATCHES,
        (w, batch) -> {
          w.assertCancelledAfter(
              20,
              "cancelled at 25",
              () -> batch.of(w.job("a", 100), w.job("b", 10), w.job("c", 100)));
          w.assertLogInAnyOrder("a stopped at 25", "c stopped at 25");
        });
  }

  @ParityTest
  void collectAllReadsItsIterableOnceAtTheCallAndKeepsNulls() {
    try (var w = new World()) {
      List<Async<String>> inputs = new ArrayList<>(List.of(after(10, null), Async.succeed(null)));
      Iterator<Async<String>> once = inputs.iterator();
      Iterable<Async<String>> oneShot = () -> once;
      Async<List<String>> fromIterable = Async.collectAll(oneShot);
      Async<List<String>> fromList = Async.collectAll(inputs);
      inputs.clear();
      w.assertRuns("([null, null], [null, null]) at 10", () -> fromIterable.zip(fromList));
    }
  }

  @ParityTest
  void andThenAndAndAlsoDriveOneAfterTheOther() {
    try (var w = new World()) {
      w.assertRuns("b at 30", () -> after(10, "a").andThen(after(20, "b")));
      w.assertRuns("a at 60", () -> after(10, "a").andAlso(after(20, "b")));
      w.assertRuns("failed: b at 70", () -> after(10, "a").andAlso(Boom.fail("b")));
    }
  }

  @ParityTest
  void andThenAndAndAlsoCancelANextThatIsNotReached() {
    List<Fn2<Async<String>, Async<String>, Async<String>>> sequences =
        List.of((a, b) -> a.andThen(b), (a, b) -> a.andAlso(b));
    forEach(
        sequences,
        (w, sequence) -> {
          w.assertRuns(
              "failed: boom at 15", () -> sequence.apply(failAfter(10, "boom"), w.job("next", 1)));
          w.assertCancelledAfter(
              5, "cancelled at 25", () -> sequence.apply(Async.never(), w.job("next", 1)));
          w.assertRuns(
              "failed: boom at 25",
              () -> sequence.apply(Boom.fail("boom"), Async.defer(() -> w.log("made").as("b"))));
          w.assertLog("next stopped at 15", "next stopped at 25");
        });
  }

  /** Rule 15. */
  @ParityTest
  void discardingAValueLeavesItToItsOtherConsumer() {
    try (var w = new World()) {
      Async<String> shared = w.job("shared", 100);
      Running<String> other = w.start(() -> shared);
      w.assertRuns("failed: boom at 10", () -> failAfter(10, "boom").andThen(shared));
      w.assertRuns("failed: boom at 10", () -> Boom.fail("boom").zip(shared));
      w.assertEnds("shared at 100", other);
    }
  }

  /** Rule 15. */
  @ParityTest
  void aCombinatorThatIsNeverDrivenDiscardsNothing() {
    try (var w = new World()) {
      Async<String> kept = w.job("kept", 10);
      List<Async<?>> undriven =
          List.of(
              Boom.fail("boom").andThen(kept),
              Boom.fail("boom").zip(kept),
              Async.select(Async.done(), kept));
      w.assertRuns("kept at 10", () -> kept);
      assertEquals("left null", show(undriven.get(2).block()));
    }
  }
}
