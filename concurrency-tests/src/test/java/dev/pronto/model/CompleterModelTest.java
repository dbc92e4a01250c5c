package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.model.Probes.Box;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Settling against the arrival and the cancellation of waiters (rules 2, 12 and 15). */
class CompleterModelTest {
  @Test
  void aFirstWaiterIsRefusedOrWoken() {
    waiterArrivesAsItSettles(0);
  }

  @Test
  void aSecondWaiterIsRefusedOrWoken() {
    waiterArrivesAsItSettles(1);
  }

  @Test
  void aThirdWaiterIsRefusedOrWoken() {
    waiterArrivesAsItSettles(2);
  }

  private static void waiterArrivesAsItSettles(int earlier) {
    explore(
        model -> {
          var source = new Completer<Integer>();
          for (int i = 0; i < earlier; i++) {
            var waiter = source.start();
            model.then(() -> assertEquals(1, resultOf(waiter)));
          }
          var late = new Box<Running<Integer>>();
          model.thread(() -> late.value = source.start());
          model.thread(() -> source.succeed(1));
          model.then(() -> assertEquals(1, resultOf(late.value)));
        });
  }

  @Test
  void oneOfTwoProducersWinsAndTheOtherSeesItsResult() {
    explore(
        model -> {
          var source = new Completer<Integer>();
          var waiter = source.start();
          var wins = new AtomicInteger();
          for (int value : List.of(1, 2)) {
            model.thread(
                () -> {
                  boolean won = source.succeed(value);
                  wins.addAndGet(won ? 1 : 0);
                  assertEquals(won ? value : 3 - value, resultOf(source));
                });
          }
          model.then(
              () -> {
                assertEquals(1, wins.get());
                assertEquals(resultOf(source), resultOf(waiter));
              });
        });
  }

  @Test
  void aValueIsDeliveredOrLeftWithItsProducer() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var source = abortable(aborts);
          var run = source.start();
          var taken = new Box<Boolean>();
          model.thread(run::cancel);
          model.thread(() -> taken.value = source.succeed(1));
          model.then(
              () -> {
                assertEquals(taken.value ? 1 : CANCELLED, resultOf(run));
                assertEquals(taken.value ? 0 : 1, aborts.get());
              });
        });
  }

  @Test
  void aProducerThatIsAskedToStopHasTheLastWord() {
    explore(
        model -> {
          var source = new Completer<Integer>();
          source.whenCancelRequested(() -> source.fail(new CancellationException()));
          var run = source.start();
          var taken = new Box<Boolean>();
          model.thread(run::cancel);
          model.thread(() -> taken.value = source.succeed(1));
          model.then(() -> assertEquals(taken.value ? 1 : CANCELLED, resultOf(run)));
        });
  }

  @Test
  void theOnlyConsumerLeavesAsAnotherArrives() {
    lastConsumerLeavesAsAnotherArrives(false);
  }

  @Test
  void theLastOfTwoConsumersLeavesAsAnotherArrives() {
    lastConsumerLeavesAsAnotherArrives(true);
  }

  private static void lastConsumerLeavesAsAnotherArrives(boolean hadCompany) {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var source = abortable(aborts);
          var leaving = source.start();
          if (hadCompany) {
            source.start().cancel();
          }
          var arriving = new Box<Running<Integer>>();
          model.thread(leaving::cancel);
          model.thread(() -> arriving.value = source.start());
          model.then(() -> assertEquals(source.succeed(1) ? 0 : 1, aborts.get()));
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(leaving));
                assertEquals(aborts.get() == 0 ? 1 : CANCELLED, resultOf(arriving.value));
              });
        });
  }

  @Test
  void ofTwoConsumersThatLeaveTogetherOneIsTheLast() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var source = abortable(aborts);
          for (var run : List.of(source.start(), source.start())) {
            model.thread(run::cancel);
            model.then(() -> assertEquals(CANCELLED, resultOf(run)));
          }
          model.then(() -> assertEquals(1, aborts.get()));
        });
  }

  @Test
  void aHookAddedDuringCancellationRunsOnce() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var source = abortable(aborts);
          model.thread(source.start()::cancel);
          model.thread(() -> source.whenCancelled(() -> aborts.addAndGet(10)));
          model.then(() -> assertEquals(11, aborts.get()));
        });
  }
}
