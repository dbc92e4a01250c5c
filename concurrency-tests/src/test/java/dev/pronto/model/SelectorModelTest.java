package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Selected;
import dev.pronto.model.Probes.Box;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Each slot that ends is taken by exactly one selection (rules 10 and 17). */
class SelectorModelTest {
  @Test
  void aSlotEndsAsASelectionBeginsToWait() {
    explore(
        model -> {
          var slot = new Completer<Integer>();
          var selector = Async.<Integer>selector(List.of(slot));
          var selection = new Box<Running<Selected<Integer>>>();
          model.thread(() -> slot.succeed(1));
          model.thread(() -> selection.value = selector.select().start());
          model.then(() -> assertEquals(new Selected<>(0, 1), resultOf(selection.value)));
        });
  }

  @Test
  void twoSlotsThatEndTogetherServeTwoSelections() {
    explore(
        model -> {
          var slots = List.of(new Completer<Integer>(), new Completer<Integer>());
          var selector = Async.<Integer>selector(slots);
          var first = selector.select().map(Selected::value).start();
          var second = selector.select().map(Selected::value).start();
          model.thread(() -> slots.get(0).succeed(1));
          model.thread(() -> slots.get(1).succeed(2));
          model.then(() -> assertEquals(Set.of(1, 2), Set.of(resultOf(first), resultOf(second))));
        });
  }

  @Test
  void aCancelledSelectionTakesTheSlotOrPassesItOn() {
    explore(
        model -> {
          var slot = new Completer<Integer>();
          var selector = Async.<Integer>selector(List.of(slot));
          var first = selector.select().map(Selected::value).start();
          model.drain();
          var second = selector.select().map(Selected::value).start();
          model.thread(() -> slot.succeed(1));
          model.thread(first::cancel);
          model.then(() -> assertEquals(CANCELLED.equals(resultOf(first)), second.isSettled()));
          model.then(() -> assertEquals(1, resultOf(second.isSettled() ? second : first)));
        });
  }

  @Test
  void aSlotIsTakenWithoutWaitingAsAnotherIsArmed() {
    explore(
        model -> {
          var selector = Async.<Integer>selector(2);
          selector.replace(0, () -> Async.succeed(0));
          model.thread(() -> selector.replace(1, () -> Async.succeed(1)));
          model.thread(() -> assertEquals(new Selected<>(0, 0), selector.trySelect()));
          model.then(() -> assertEquals(new Selected<>(1, 1), selector.trySelect()));
        });
  }

  @Test
  void twoThreadsShutOneSelectorDown() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var selector = Async.<Integer>selector(List.of(abortable(aborts)));
          model.thread(selector::cancel);
          model.thread(
              () -> {
                if (selector.isArmed(0)) {
                  selector.cancel();
                }
                selector.shutdown().block();
                assertEquals(1, aborts.get());
              });
        });
  }

  @Test
  void aSlotArmedDuringAShutdownIsRefusedOrCancelled() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var made = new AtomicInteger();
          var selector = Async.<Integer>selector(1);
          var shutdown = new Box<Running<Void>>();
          model.thread(() -> shutdown.value = selector.shutdown().start());
          model.thread(
              () -> {
                try {
                  selector.replace(
                      0,
                      () -> {
                        made.incrementAndGet();
                        return abortable(aborts);
                      });
                } catch (IllegalStateException closed) {
                  assertEquals(0, made.get());
                }
              });
          model.then(
              () -> {
                assertEquals(Running.State.SUCCEEDED, shutdown.value.state());
                assertEquals(made.get(), aborts.get());
              });
        });
  }
}
