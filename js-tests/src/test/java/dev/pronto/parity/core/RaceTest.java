package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Running;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rule 8: operators that need one of their inputs. */
class RaceTest {
  private record Race(String name, Fn2<Async<String>, Async<String>, Async<String>> between) {
    Async<String> of(Async<String> first, Async<String> second) throws Exception {
      return between.apply(first, second);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final Race SELECT =
      new Race("select", (a, b) -> Async.select(a, b).map(RaceTest::eitherSide));
  private static final Race FIRST_OF = new Race("firstOf", (a, b) -> Async.firstOf(List.of(a, b)));
  private static final Race FIRST_SUCCESS =
      new Race("firstSuccessOf", (a, b) -> Async.firstSuccessOf(List.of(a, b)));
  private static final List<Race> RACES = List.of(SELECT, FIRST_OF, FIRST_SUCCESS);

  private static String eitherSide(Either<String, String> winner) {
    return winner instanceof Either.Left<String, String> left
        ? left.value()
        : ((Either.Right<String, String>) winner).value();
  }

  @ParityTest
  void selectSaysWhichSideWon() {
    try (var w = new World()) {
      w.assertRuns("left null at 10", () -> Async.select(after(10, null), after(20, 2)));
      w.assertRuns("right 2 at 20", () -> Async.select(after(20, "a"), after(10, 2)));
    }
  }

  @ParityTest
  void theWinnerAppearsOnlyAfterTheLoserIsCancelledAndJoined() {
    for (Source source : Source.ALL) {
      String when = " at " + (source.arrival + 5);
      for (boolean winnerFirst : new boolean[] {true, false}) {
        forEach(
            RACES,
            (w, race) -> {
              Async<String> winner = source.of(w, Async.succeed("a"));
              Async<String> loser = w.job("loser", 100);
              w.assertRuns(
                  "a" + when, () -> winnerFirst ? race.of(winner, loser) : race.of(loser, winner));
              w.assertLog("loser stopped" + when);
            });
      }
    }
  }

  @ParityTest
  void theEarliestListedWinsAmongThoseReadyAtTheStart() {
    List<Source> ready = List.of(Source.SETTLED, Source.COMPLETED_EARLIER, Source.DEFERRED);
    for (Source x : ready) {
      for (Source y : ready) {
        forEach(
            RACES,
            (w, race) ->
                w.assertRuns(
                    x + " first at 0",
                    () ->
                        race.of(
                            x.of(w, Async.succeed(x + " first")),
                            y.of(w, Async.succeed(y + " second")))));
      }
    }
  }

  @ParityTest
  void theEarliestListedWinsATieWhicheverWasCompletedFirst() {
    for (int completedFirst = 0; completedFirst < 2; completedFirst++) {
      int index = completedFirst;
      for (Race race : RACES) {
        forEach(
            Operator.DIRECT.stream().filter(o -> !o.name().equals("ensuring a wait")).toList(),
            (w, operator) -> {
              List<Completer<String>> inputs = List.of(new Completer<>(), new Completer<>());
              Running<String> run =
                  w.start(() -> race.of(operator.on(inputs.get(0)), inputs.get(1)));
              inputs.get(index).succeed("input " + index);
              inputs.get(1 - index).succeed("input " + (1 - index));
              w.assertEnds("input 0 at 0", run);
            });
      }
    }
  }

  @ParityTest
  void theEarliestListedWinsATieAtAnyDepths() {
    forEach(
        IntStream.range(0, 200).boxed().toList(),
        (w, seed) -> {
          var random = new Random(seed);
          List<Completer<Integer>> inputs = new ArrayList<>();
          Running<Integer> run = w.start(() -> treeOfRaces(12, inputs, random));
          List<Integer> order = new ArrayList<>(IntStream.range(0, 12).boxed().toList());
          Collections.shuffle(order, random);
          List<Integer> tied = order.subList(0, 2 + random.nextInt(3));
          tied.forEach(index -> inputs.get(index).succeed(index));
          w.assertEnds(Collections.min(tied) + " at 0", run);
        });
  }

  private static Async<Integer> treeOfRaces(
      int leaves, List<Completer<Integer>> inputs, Random random) {
    if (random.nextInt(4) == 0) {
      return treeOfRaces(leaves, inputs, random).timeout(World.ms(1));
    }
    if (leaves == 1) {
      inputs.add(new Completer<>());
      return inputs.get(inputs.size() - 1);
    }
    int left = 1 + random.nextInt(leaves - 1);
    return Async.firstOf(
        List.of(treeOfRaces(left, inputs, random), treeOfRaces(leaves - left, inputs, random)));
  }

  @ParityTest
  void theEarliestListedWinsATieOfTimersWhicheverWasSetFirst() {
    forEach(
        RACES,
        (w, race) -> {
          w.assertRuns("a at 10", () -> race.of(after(10, "a"), after(10, "b")));
          w.assertRuns(
              "a at 20", () -> race.of(after(5, "").andThen(after(5, "a")), after(10, "b")));
          w.assertRuns(
              "a at 30", () -> race.of(after(10, "a"), after(5, "").andThen(after(5, "b"))));
        });
  }

  @ParityTest
  void theEarliestListedWinsWhenBothWaitOnOneValue() {
    forEach(
        RACES,
        (w, race) -> {
          Async<String> shared = after(10, "");
          w.assertRuns("a at 10", () -> race.of(shared.as("a"), shared.as("b")));
          Running<String> handle = w.start(() -> after(10, ""));
          w.assertRuns(
              "a at 20", () -> race.of(after(5, "").andThen(handle).as("a"), handle.as("b")));
        });
  }

  @ParityTest
  void aResultWinsBeforeAnyOtherOperandIsAdvanced() {
    forEach(
        RACES,
        (w, race) -> {
          var first = new Leaf<String>();
          var second = new Leaf<String>();
          Running<String> run = w.start(() -> race.of(first, second));
          second.complete(Async.succeed("b"));
          first.complete(Async.succeed("a"));
          w.assertEnds("a at 0", run);
          assertEquals(1, second.polls());
          assertEquals(1, second.cancels);
          w.assertRuns("a at 0", () -> race.of(first, Async.defer(() -> w.log("made").as("b"))));
          w.assertLog();
        });
  }

  @ParityTest
  void aFailureWinsSelectAndFirstOf() {
    forEach(
        List.of(SELECT, FIRST_OF),
        (w, race) -> {
          w.assertRuns("failed: boom at 15", () -> race.of(w.job("a", 100), failAfter(10, "boom")));
          w.assertRuns("failed: boom at 15", () -> race.of(Boom.fail("boom"), Async.succeed("b")));
          w.assertRuns(
              "failed: cancellation at 20",
              () -> race.of(Async.fail(new CancellationException()), w.job("b", 100)));
        });
  }

  @ParityTest
  void aCancelledHandleNeverWins() {
    forEach(
        RACES,
        (w, race) -> {
          Running<String> cancelled = w.cancelled();
          w.assertRuns("b at 0", () -> race.of(cancelled, Async.succeed("b")));
          w.assertRuns("b at 20", () -> race.of(w.cancelledAfter(10), after(20, "b")));
          w.assertRuns("failed: b at 40", () -> race.of(cancelled, failAfter(20, "b")));
          w.assertRuns("failed: cancellation at 40", () -> race.of(cancelled, cancelled));
          w.assertRuns(
              "failed: cancellation at 50", () -> race.of(w.cancelledAfter(10), cancelled));
        });
  }

  @ParityTest
  void firstSuccessOfOutlastsFailures() {
    try (var w = new World()) {
      w.assertRuns(
          "c at 20",
          () -> Async.firstSuccessOf(List.of(Boom.fail("a"), failAfter(10, "b"), after(20, "c"))));
    }
  }

  @ParityTest
  void firstSuccessOfFailsWithTheFirstRealFailureAndSuppressesTheOthers() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: early+[late] at 20",
          () ->
              Async.firstSuccessOf(
                  List.of(w.cancelledAfter(5), failAfter(20, "late"), failAfter(10, "early"))));
      w.assertRuns("failed: a+[b] at 20", () -> FIRST_SUCCESS.of(Boom.fail("a"), Boom.fail("b")));
    }
  }

  /** Rules 12 and 19. */
  @ParityTest
  void aLosersLateResultIsDropped() {
    forEach(
        RACES,
        (w, race) -> {
          w.assertRuns("b at 20", () -> race.of(after(20, "a").uncancelable(), after(10, "b")));
          w.assertRuns(
              "b at 40",
              () -> race.of(World.<String>failAfter(20, "late").uncancelable(), after(10, "b")));
        });
  }

  /** Rule 19. */
  @ParityTest
  void aLosersCleanupFailureIsSuppressedOnAFailureAndOtherwiseReported() {
    forEach(
        List.of(SELECT, FIRST_OF),
        (w, race) -> {
          Supplier<Async<String>> loser =
              () -> Async.<String>never().ensuring(() -> Boom.fail("cleanup"));
          w.assertRuns("failed: a+[cleanup] at 10", () -> race.of(failAfter(10, "a"), loser.get()));
          w.assertReported();
          w.assertRuns("a at 20", () -> race.of(after(10, "a"), loser.get()));
          w.assertReported("cleanup");
        });
  }

  /** Rule 12. */
  @ParityTest
  void aWinnerSurvivesACancelThatComesWhileTheLoserCleansUp() {
    forEach(
        RACES,
        (w, race) ->
            w.assertCancelledAfter(12, "a at 15", () -> race.of(after(10, "a"), w.job("b", 100))));
  }

  /** Rule 13. */
  @ParityTest
  void cancellingStopsEveryOperand() {
    forEach(
        RACES,
        (w, race) -> {
          w.assertCancelledAfter(
              10, "cancelled at 15", () -> race.of(w.job("a", 100), w.job("b", 100)));
          w.assertLogInAnyOrder("a stopped at 15", "b stopped at 15");
        });
  }

  /** Rule 13: the failure it had set aside is not the outcome of work that was cut short. */
  @ParityTest
  void aCancelledFirstSuccessOfIsCancelledEvenIfAnOperandHadFailed() {
    try (var w = new World()) {
      w.assertCancelledAfter(
          10, "cancelled at 15", () -> FIRST_SUCCESS.of(failAfter(5, "a"), w.job("b", 100)));
    }
  }

  /** Rule 15. */
  @ParityTest
  void aLoserIsSpentUnlessItWasStarted() {
    forEach(
        RACES,
        (w, race) -> {
          Async<String> plain = after(100, "plain");
          Running<String> started = w.start(() -> after(100, "started"));
          w.assertRuns("a at 10", () -> race.of(after(10, "a"), plain));
          w.assertRuns("a at 20", () -> race.of(after(10, "a"), started));
          w.assertRuns("failed: cancellation at 20", () -> plain);
          w.assertRuns("started at 100", () -> race.of(Async.never(), started));
        });
  }

  @ParityTest
  void aValueMayRaceItselfAndTheListIsReadAtTheCall() {
    try (var w = new World()) {
      Async<String> only = w.job("a", 10);
      List<Async<String>> operands = new ArrayList<>(List.of(only, only));
      Async<String> race = Async.firstOf(operands);
      operands.clear();
      w.assertRuns("a at 10", () -> race);
      w.assertLog();
    }
  }
}
