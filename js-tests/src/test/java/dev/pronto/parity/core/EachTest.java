package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@link Each}: loops over items, one at a time or a few at once. */
class EachTest {
  /** Turns the answer for an item into the value that the loop's function returns. */
  private interface Visitor {
    <A> Async<A> visit(int item, A answer);
  }

  private record Loop(
      String name,
      String result,
      String visited,
      String onNoItems,
      Fn2<Iterable<Integer>, Visitor, Async<?>> over) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Integer> ITEMS = List.of(1, 2, 3, 4);
  private static final String ALL = "[1, 2, 3, 4]";

  private static final List<Loop> LOOPS =
      List.of(
          new Loop(
              "map", "[2, 4, 6, 8]", ALL, "[]", (in, v) -> Each.map(in, i -> v.visit(i, 2 * i))),
          new Loop(
              "map to null",
              "[null, null, null, null]",
              ALL,
              "[]",
              (in, v) -> Each.map(in, i -> v.visit(i, null))),
          new Loop("forEach", "null", ALL, "null", (in, v) -> Each.forEach(in, i -> v.visit(i, i))),
          new Loop(
              "flatMap",
              "[1, 2, 2, 4]",
              ALL,
              "[]",
              (in, v) -> Each.flatMap(in, i -> v.visit(i, Collections.nCopies(i % 3, i)))),
          new Loop(
              "filter",
              "[2, 4]",
              ALL,
              "[]",
              (in, v) -> Each.filter(in, i -> v.visit(i, i % 2 == 0))),
          new Loop(
              "find",
              "found 3",
              "[1, 2, 3]",
              "none",
              (in, v) -> Each.find(in, i -> v.visit(i, i > 2))),
          new Loop(
              "find none", "none", ALL, "none", (in, v) -> Each.find(in, i -> v.visit(i, false))),
          new Loop(
              "exists",
              "true",
              "[1, 2, 3]",
              "false",
              (in, v) -> Each.exists(in, i -> v.visit(i, i > 2))),
          new Loop(
              "exists none",
              "false",
              ALL,
              "false",
              (in, v) -> Each.exists(in, i -> v.visit(i, false))),
          new Loop(
              "forall", "true", ALL, "true", (in, v) -> Each.forall(in, i -> v.visit(i, true))),
          new Loop(
              "forall but",
              "false",
              "[1, 2, 3]",
              "true",
              (in, v) -> Each.forall(in, i -> v.visit(i, i < 3))),
          new Loop(
              "takeWhile",
              "[1, 2]",
              "[1, 2, 3]",
              "[]",
              (in, v) -> Each.takeWhile(in, i -> v.visit(i, i != 3))),
          new Loop(
              "dropWhile",
              "[3, 4]",
              "[1, 2, 3]",
              "[]",
              (in, v) -> Each.dropWhile(in, i -> v.visit(i, i != 3))),
          new Loop(
              "foldLeft",
              "z1234",
              ALL,
              "z",
              (in, v) -> Each.foldLeft(in, "z", (sum, i) -> v.visit(i, sum + i))),
          new Loop(
              "foldRight",
              "z4321",
              "[4, 3, 2, 1]",
              "z",
              (in, v) -> Each.foldRight(in, "z", (i, sum) -> v.visit(i, sum + i))),
          new Loop(
              "reduce",
              "1234",
              "[2, 3, 4]",
              "unsupported",
              (in, v) ->
                  Each.reduce(in, (sum, i) -> v.visit(i, 10 * sum + i))
                      .<Object>map(sum -> sum)
                      .catching(
                          UnsupportedOperationException.class, e -> Async.succeed("unsupported"))),
          new Loop(
              "mapPar of one", ALL, ALL, "[]", (in, v) -> Each.mapPar(in, 1, i -> v.visit(i, i))));

  /** A visitor that lists the items it is given, and answers each once its wait is over. */
  private static Visitor noting(List<Integer> visited, Supplier<Async<?>> wait) {
    return new Visitor() {
      @Override
      public <A> Async<A> visit(int item, A answer) {
        visited.add(item);
        return wait.get().as(answer);
      }
    };
  }

  @ParityTest
  void visitsOneItemAtATimeInOrderAndNoFurtherThanItNeeds() {
    for (Source source : Source.ALL) {
      forEach(
          LOOPS,
          (w, loop) -> {
            List<Integer> visited = new ArrayList<>();
            Visitor visitor = noting(visited, () -> source.of(w, Async.done()));
            assertEquals(loop.result, w.finish(w.start(() -> loop.over.apply(ITEMS, visitor))));
            assertEquals(loop.visited, show(visited));
            assertEquals(visited.size() * source.arrival, (int) w.now());
          });
    }
  }

  /** Rule 1. */
  @ParityTest
  void settledAnswersAndEmptyInputsGiveASettledResult() {
    forEach(
        LOOPS,
        (w, loop) -> {
          Visitor visitor = noting(new ArrayList<>(), Async::done);
          assertTrue(loop.over.apply(ITEMS, visitor).isSettled());
          assertEquals(loop.onNoItems, show(loop.over.apply(List.of(), visitor).block()));
        });
  }

  @ParityTest
  void aFailureEndsTheLoop() {
    for (Source source : List.of(Source.SETTLED, Source.SLEEPING)) {
      forEach(
          LOOPS,
          (w, loop) -> {
            List<Integer> visited = new ArrayList<>();
            Visitor visitor =
                noting(
                    visited,
                    () -> source.of(w, Async.when(visited.size() == 2, () -> Boom.fail("boom"))));
            w.assertRuns(
                "failed: boom at " + 2 * source.arrival, () -> loop.over.apply(ITEMS, visitor));
            assertEquals(2, visited.size());
          });
    }
  }

  /** Rule 3. */
  @ParityTest
  void anIteratorThatThrowsFailsTheResult() {
    Iterable<Integer> broken =
        () ->
            Stream.iterate(1, i -> i + 1)
                .map(
                    i ->
                        i < 3
                            ? i
                            : Async.<Integer>fail(new IllegalStateException("iterator")).block())
                .iterator();
    forEach(
        LOOPS,
        (w, loop) -> {
          Visitor visitor = noting(new ArrayList<>(), Async::yieldNow);
          Async<?> result = loop.over.apply(broken, visitor);
          w.assertRuns("failed: iterator at 0", () -> result);
        });
  }

  /** Rule 12. */
  @ParityTest
  void afterACancelRequestNoNewItemIsBegun() {
    forEach(
        LOOPS,
        (w, loop) -> {
          List<Integer> visited = new ArrayList<>();
          Visitor finishing = noting(visited, () -> after(10, "").uncancelable());
          w.assertCancelledAfter(15, "cancelled at 20", () -> loop.over.apply(ITEMS, finishing));
          Visitor stopping = noting(visited, () -> w.job("item", 10));
          w.assertCancelledAfter(15, "cancelled at 40", () -> loop.over.apply(ITEMS, stopping));
          assertEquals(4, visited.size());
          w.assertLog("item stopped at 40");
        });
  }

  @ParityTest
  void readsAnEndlessSourceOnlyAsFarAsItNeeds() {
    try (var w = new World()) {
      Iterable<Integer> naturals = () -> Stream.iterate(1, i -> i + 1).iterator();
      w.assertRuns("found 3 at 30", () -> Each.find(naturals, i -> after(10, i == 3)));
      w.assertRuns(
          "failed: timeout at 55",
          () -> Each.mapPar(naturals, 2, i -> after(10, i)).timeout(ms(25)));
    }
  }

  /** Rule 7. */
  @ParityTest
  void mapParBeginsAnItemAsSoonAsASlotIsFreeAndKeepsInputOrder() {
    try (var w = new World()) {
      w.assertRuns(
          "[50, 10, 20, 30] at 60",
          () ->
              Each.mapPar(
                  List.of(50, 10, 20, 30), 2, i -> w.log("began " + i).andThen(after(i, i))));
      w.assertLog("began 50 at 0", "began 10 at 0", "began 20 at 10", "began 30 at 30");
      w.assertRuns(ALL + " at 70", () -> Each.mapPar(ITEMS, Integer.MAX_VALUE, i -> after(10, i)));
    }
  }

  /** Rule 7. */
  @ParityTest
  void mapParBeginsNothingAfterAFailureOrAThrow() {
    List<Callable<Async<String>>> failures =
        List.of(
            () -> Boom.fail("boom"),
            () -> Boom.raise("boom"),
            () -> Async.defer(() -> Boom.fail("boom")));
    forEach(
        failures,
        (w, failure) -> {
          List<Callable<Async<String>>> items =
              List.of(
                  () -> w.job("slow", 100),
                  () -> after(10, "quick"),
                  () -> after(12, "finishes anyway").uncancelable(),
                  failure,
                  () -> w.log("begun").as(""));
          w.assertRuns("failed: boom at 15", () -> Each.mapPar(items, 3, Callable::call));
          w.assertLog("slow stopped at 15");
        });
  }
}
