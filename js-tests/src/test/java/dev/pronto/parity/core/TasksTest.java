package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import java.util.List;

/** {@link Tasks}: joins and races over started handles (rules 8 and 15). */
class TasksTest {
  /** Handles that are cancelled at 10, fail at 20, succeed at 30 and succeed at 100. */
  private static List<Running<String>> mixed(World w) {
    return List.of(
        w.start(() -> w.job("slow", 100)),
        w.start(() -> w.job("quick", 30)),
        w.start(() -> World.<String>failAfter(20, "boom")),
        w.cancelledAfter(10));
  }

  private static final List<Fn<List<Running<String>>, Async<?>>> OBSERVING =
      List.of(
          h -> Tasks.joinAll(h), h -> Tasks.race(List.copyOf(h)), h -> Tasks.any(List.copyOf(h)));

  private static final List<Fn<List<Running<String>>, Async<?>>> OWNING =
      List.of(h -> Tasks.raceFirst(h), h -> Tasks.anyFirst(h));

  private static final String ALL_RAN_ON = "[slow, quick, failed: boom, cancelled] at 100";

  @ParityTest
  void joinAllWaitsForTheSlowestAndKeepsEveryOutcomeInOrder() {
    try (var w = new World()) {
      List<Running<String>> handles = mixed(w);
      w.assertRuns(ALL_RAN_ON, () -> Tasks.joinAll(handles));
    }
  }

  @ParityTest
  void raceNamesTheFirstToEndInAnyWayAndTheRestRunOn() {
    try (var w = new World()) {
      List<Running<String>> handles = mixed(w);
      w.assertRuns("3 at 10", () -> Tasks.race(List.copyOf(handles)));
      w.assertRuns("2 at 20", () -> Tasks.race(List.copyOf(handles.subList(0, 3))));
      w.assertRuns("1 at 30", () -> Tasks.race(List.copyOf(handles.subList(0, 2))));
      w.assertRuns(ALL_RAN_ON, () -> Tasks.joinAll(handles));
    }
  }

  @ParityTest
  void anyNamesTheFirstToSucceedOrNoneAndTheRestRunOn() {
    try (var w = new World()) {
      List<Running<String>> handles = mixed(w);
      w.assertRuns("none at 20", () -> Tasks.any(List.copyOf(handles.subList(2, 4))));
      w.assertRuns("index 1 at 30", () -> Tasks.any(List.copyOf(handles)));
      w.assertRuns(ALL_RAN_ON, () -> Tasks.joinAll(handles));
    }
  }

  @ParityTest
  void raceFirstGivesTheFirstOutcomeAfterCancellingAndJoiningTheRest() {
    forEach(
        List.of(
            new Pair<>(4, "cancelled at 15"),
            new Pair<>(3, "failed: boom at 25"),
            new Pair<>(2, "quick at 35")),
        (w, row) -> {
          List<Running<String>> handles = mixed(w);
          w.assertRuns(row.second(), () -> Tasks.raceFirst(handles.subList(0, row.first())));
          assertEquals(Running.State.CANCELLED, handles.get(0).state());
          w.finish(w.start(() -> Tasks.joinAll(handles)));
        });
  }

  @ParityTest
  void anyFirstGivesTheFirstValueAfterCancellingAndJoiningTheRest() {
    try (var w = new World()) {
      List<Running<String>> handles = mixed(w);
      w.assertRuns("quick at 35", () -> Tasks.anyFirst(handles));
      w.assertLog("slow stopped at 35");
      w.assertRuns(
          "failed: boom at 35", () -> Tasks.anyFirst(List.of(handles.get(3), handles.get(2))));
      w.assertRuns("failed: cancellation at 35", () -> Tasks.anyFirst(List.of(handles.get(3))));
    }
  }

  @ParityTest
  void theEarliestListedWinsAmongHandlesThatHaveEnded() {
    try (var w = new World()) {
      List<Running<String>> handles =
          List.of(w.start(() -> after(20, null)), w.start(() -> after(10, "b")));
      w.advance(20);
      w.assertRuns("0 at 20", () -> Tasks.race(List.copyOf(handles)));
      w.assertRuns("index 0 at 20", () -> Tasks.any(List.copyOf(handles)));
      w.assertRuns("null at 20", () -> Tasks.raceFirst(handles));
      w.assertRuns("null at 20", () -> Tasks.anyFirst(handles));
    }
  }

  @ParityTest
  void cancellingAnObserverLeavesTheHandlesRunning() {
    forEach(
        OBSERVING,
        (w, observe) -> {
          List<Running<String>> handles = mixed(w);
          w.assertCancelledAfter(5, "cancelled at 5", () -> observe.apply(handles));
          w.assertRuns(ALL_RAN_ON, () -> Tasks.joinAll(handles));
        });
  }

  @ParityTest
  void cancellingAnOwnerCancelsAndJoinsTheHandles() {
    forEach(
        OWNING,
        (w, own) -> {
          List<Running<String>> handles = mixed(w);
          w.assertRuns("failed: timeout at 10", () -> own.apply(handles).timeout(ms(5)));
          w.assertLogInAnyOrder("slow stopped at 10", "quick stopped at 10");
        });
  }

  /** Rule 12. */
  @ParityTest
  void anOwnerDeliversAValueThatArrivesWhileItIsBeingCancelled() {
    forEach(
        OWNING,
        (w, own) ->
            w.assertRuns(
                "a at 20",
                () -> own.apply(List.of(after(20, "a").uncancelable().start())).timeout(ms(5))));
  }

  /** Rule 19. */
  @ParityTest
  void anOwnerReportsALosersFailedCleanup() {
    forEach(
        OWNING,
        (w, own) -> {
          Running<String> loser =
              w.start(() -> w.job("loser", 100).ensuring(() -> Boom.fail("cleanup")));
          w.assertRuns("a at 15", () -> own.apply(List.of(loser, after(10, "a").start(), loser)));
          w.assertReported("cleanup");
        });
  }

  /** Rule 19. */
  @ParityTest
  void anOwnerReportsTheFailedCleanupOfALoserThatHadFailed() {
    forEach(
        OWNING,
        (w, own) -> {
          Running<String> loser =
              w.start(() -> Boom.<String>fail("own").ensuring(() -> failAfter(20, "cleanup")));
          w.assertRuns("a at 20", () -> own.apply(List.of(loser, after(10, "a").start())));
          assertTrue(show(w.clock.reported()).contains("cleanup"));
          w.skipReports();
        });
  }
}
