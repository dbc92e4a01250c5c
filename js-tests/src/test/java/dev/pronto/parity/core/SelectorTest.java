package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.assertMentions;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Selected;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** Rules 10 and 17: {@link AsyncSelector}. */
class SelectorTest {
  private static AsyncSelector<String> selector(World w, List<Async<String>> inputs) {
    return w.clock.run(() -> Async.succeed(Async.selector(inputs)));
  }

  @ParityTest
  void aWinnerIsHandedOverOnceAndItsSlotDisarmed() {
    forEach(
        Source.ALL,
        (w, source) -> {
          var selector = selector(w, List.of(Async.never(), source.of(w, Async.succeed(null))));
          assertTrue(selector.isArmed(1));
          w.assertRuns("slot 1 null at " + source.arrival, selector::select);
          assertTrue(selector.isArmed(0));
          assertFalse(selector.isArmed(1));
          assertEquals(2, selector.size());
          assertEquals(
              "failed: timeout", w.finish(w.start(() -> selector.select().timeout(ms(1)))));
          selector.close();
        });
  }

  @ParityTest
  void readySlotsWinInTurnSoNoneStarves() {
    try (var w = new World()) {
      Async<String> ready = Async.succeed("a");
      var selector = selector(w, List.of(ready, Async.never(), ready, ready));
      List<Integer> winners = new ArrayList<>();
      for (int round = 0; round < 7; round++) {
        int winner = w.clock.run(selector::select).index();
        winners.add(winner);
        selector.replace(winner, () -> ready);
      }
      assertEquals(List.of(0, 2, 3, 0, 2, 3, 0), winners);
      selector.cancel();
    }
  }

  @ParityTest
  void theTurnPassesInOrderOverSlotsThatAreFarApart() {
    var random = new Random(7);
    var ready = new TreeSet<Integer>();
    try (AsyncSelector<Integer> selector = Async.selector(Integer.MAX_VALUE)) {
      int next = 0;
      for (int round = 0; round < 4000 || !ready.isEmpty(); round++) {
        int index = random.nextInt(1 + round * round / 400);
        if (round < 4000 && random.nextBoolean() && ready.add(index)) {
          selector.replace(index, () -> Async.succeed(index));
        } else if (ready.isEmpty()) {
          assertNull(selector.trySelect());
        } else {
          int due = ready.last() < next ? ready.first() : ready.ceiling(next);
          assertEquals(new Selected<>(due, due), selector.trySelect());
          ready.remove(due);
          next = due + 1;
        }
      }
    }
  }

  @ParityTest
  void selectsThatLeaveTheLineDoNotDisturbItsOrder() {
    try (var w = new World()) {
      var selector = selector(w, List.of(after(10, "a"), after(20, "b")));
      List<Running<Selected<String>>> line = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        line.add(w.start(selector::select));
      }
      List.of(2, 4, 0).forEach(i -> line.get(i).cancel());
      w.advance(20);
      assertEquals("a", line.get(1).block().value());
      assertEquals("b", line.get(3).block().value());
    }
  }

  @ParityTest
  void armedSlotsProgressWithNoSelectWaiting() {
    try (var w = new World()) {
      var selector = selector(w, List.of(after(20, "a").tap(w::log), after(10, "b").tap(w::log)));
      w.advance(30);
      w.assertLog("b at 10", "a at 20");
      w.assertRuns("slot 0 a at 30", selector::select);
      selector.replace(0, () -> after(10, "c").tap(w::log));
      w.advance(30);
      w.assertLog("c at 40");
      w.assertRuns("slot 1 b at 60", selector::select);
      w.assertRuns("slot 0 c at 60", selector::select);
    }
  }

  @ParityTest
  void aSlotKeepsOneWakerHoweverManySelectionsPassOverIt() {
    try (var w = new World()) {
      var idle = new Leaf<String>();
      var selector = selector(w, List.of(idle, after(1, "busy")));
      for (int round = 1; round <= 100; round++) {
        w.assertRuns("slot 1 busy at " + round, selector::select);
        selector.replace(1, () -> after(1, "busy"));
      }
      assertEquals(1, idle.polls());
      w.assertRuns("null at 100", selector::shutdown);
      assertEquals(1, idle.cancels);
    }
  }

  @ParityTest
  void aFailedInputFailsOneSelectAndFreesItsSlot() {
    try (var w = new World()) {
      var selector =
          selector(w, List.of(failAfter(10, "boom"), w.cancelledAfter(15), after(20, "c")));
      w.assertRuns("failed: boom at 10", selector::select);
      assertFalse(selector.isArmed(0));
      w.assertRuns("failed: cancellation at 15", selector::select);
      w.assertRuns("slot 2 c at 20", selector::select);
    }
  }

  @ParityTest
  void aReplacementThatThrowsOrGivesNullFailsItsSelect() {
    try (var w = new World()) {
      var selector = selector(w, List.of(Async.succeed("a")));
      w.assertRuns("slot 0 a at 0", selector::select);
      selector.replace(0, () -> Boom.raise("thrown"));
      w.assertRuns("failed: thrown at 0", selector::select);
      selector.replace(0, () -> null);
      assertEquals(
          "selector input returned null Async",
          assertThrows(NullPointerException.class, () -> w.clock.run(selector::select))
              .getMessage());
    }
  }

  @ParityTest
  void aRefusedReplaceSaysWhyAndNeverCallsItsFunction() {
    try (var w = new World()) {
      var selector = selector(w, List.of(Async.succeed("a"), Async.never()));
      Callable<Async<String>> next = () -> w.log("made").as("b");
      assertEquals(
          "selector slot 1 is already armed",
          assertThrows(IllegalStateException.class, () -> selector.replace(1, next)).getMessage());
      for (int slot : new int[] {-1, 2}) {
        assertMentions(
            assertThrows(RuntimeException.class, () -> selector.replace(slot, next)), "" + slot);
        assertMentions(
            assertThrows(RuntimeException.class, () -> selector.isArmed(slot)), "" + slot);
      }
      w.assertRuns("slot 0 a at 0", selector::select);
      assertThrows(NullPointerException.class, () -> selector.replace(0, null));
      assertFalse(selector.isArmed(0));
      selector.cancel();
      assertEquals(
          "selector is closed",
          assertThrows(IllegalStateException.class, () -> selector.replace(0, next)).getMessage());
      w.assertLog();
    }
  }

  @ParityTest
  void aReplacementMayUseTheSelectorEvenToCloseIt() {
    try (var w = new World()) {
      var selector = selector(w, List.of(Async.succeed("a")));
      w.assertRuns("slot 0 a at 0", selector::select);
      selector.replace(
          0,
          () -> {
            selector.cancel();
            return w.job("orphan", 100);
          });
      w.clock.runUntilIdle();
      w.assertRuns("null at 5", selector::shutdown);
      w.assertLog("orphan stopped at 5");
    }
  }

  @ParityTest
  void aSelectWaitsForASlotThatIsArmedLater() {
    try (var w = new World()) {
      var selector = selector(w, List.of(Async.succeed("a")));
      w.assertRuns("slot 0 a at 0", selector::select);
      w.schedule(10, () -> selector.replace(0, () -> Async.succeed("b")));
      w.assertRuns("slot 0 b at 10", selector::select);
    }
  }

  @ParityTest
  void concurrentSelectsEachGetAWinnerOfTheirOwn() {
    try (var w = new World()) {
      var selector = selector(w, List.of(after(10, "a"), after(10, "b")));
      w.assertRuns("(slot 0 a, slot 1 b) at 10", () -> selector.select().zip(selector.select()));
    }
  }

  @ParityTest
  void aSelectThatIsNotDrivenLosesOrTimesOutTakesNothing() {
    try (var w = new World()) {
      var selector = selector(w, List.of(Async.succeed("a"), after(20, "b")));
      Async<Selected<String>> undriven = selector.select();
      w.assertRuns("left null at 0", () -> Async.select(Async.done(), selector.select()));
      assertTrue(selector.isArmed(0));
      w.assertRuns("slot 0 a at 0", () -> undriven);
      w.assertRuns("failed: timeout at 10", () -> selector.select().timeout(ms(10)));
      w.assertRuns("left first at 20", () -> Async.select(after(10, "first"), selector.select()));
      w.assertRuns("slot 1 b at 20", selector::select);
    }
  }

  @ParityTest
  void aSelectThatLosesPassesOnTheWakeMeantForIt() {
    try (var w = new World()) {
      var input = new Completer<String>();
      var rival = new Completer<String>();
      var selector = selector(w, List.of(input));
      Running<?> loser = w.start(() -> Async.select(rival, selector.select()));
      Running<?> next = w.start(selector::select);
      input.succeed("a");
      rival.succeed("rival");
      w.assertEnds("left rival at 0", loser);
      w.assertEnds("slot 0 a at 0", next);
    }
  }

  @ParityTest
  void shutdownFailsPendingSelectsAndJoinsEverySlotHoweverOftenItIsCalled() {
    try (var w = new World()) {
      var selector = selector(w, List.of(w.job("a", 100), w.job("b", 100)));
      Running<?> pending = w.start(selector::select);
      Running<Void> first = w.start(selector::shutdown);
      w.assertEnds("failed: selector is closed at 0", pending);
      w.assertPending(first);
      w.assertRuns("null at 5", selector::shutdown);
      w.assertLogInAnyOrder("a stopped at 5", "b stopped at 5");
      w.assertEnds("null at 5", first);
      w.assertRuns("failed: selector is closed at 5", selector::select);
    }
  }

  /** Rule 19. */
  @ParityTest
  void cancelShutsDownWithoutWaitingAndLosesNoCleanupFailure() {
    try (var w = new World()) {
      var selector = selector(w, List.of(w.job("a", 100).ensuring(() -> Boom.fail("cleanup"))));
      selector.cancel();
      w.assertLog();
      w.advance(5);
      w.assertLog("a stopped at 5");
      w.assertReported("cleanup");
    }
  }
}
