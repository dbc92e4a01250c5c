package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.plusOne;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.model.Probes.Box;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Several drivers on one value: each function runs once, and the last to leave cancels it. */
class SharingModelTest {
  @Test
  void twoDriversClaimOneStep() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var shared = Async.defer(() -> Async.succeed(calls.incrementAndGet()));
          startOnAThread(model, shared, 1);
          startOnAThread(model, shared, 1);
          model.then(() -> assertEquals(1, calls.get()));
        });
  }

  @Test
  void twoDriversClaimOneChainAtDifferentHeights() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var source = new Completer<Integer>();
          var middle = source.map(plusOne(calls)).map(plusOne(calls));
          model.then(() -> source.succeed(0));
          startOnAThread(model, middle, 2);
          startOnAThread(model, middle.map(plusOne(calls)), 3);
          model.then(() -> assertEquals(3, calls.get()));
        });
  }

  @Test
  void twoDriversClaimBranchesOfOneChain() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var trunk = Async.defer(() -> Async.succeed(0)).map(plusOne(calls));
          startOnAThread(model, trunk.map(plusOne(calls)), 2);
          startOnAThread(model, trunk.map(plusOne(calls)).map(plusOne(calls)), 3);
          model.then(() -> assertEquals(4, calls.get()));
        });
  }

  @Test
  void twoDriversClaimOneGroup() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var source = new Completer<Integer>();
          var shared = source.map(plusOne(calls)).zipWith(source.map(plusOne(calls)), Integer::sum);
          model.then(() -> source.succeed(0));
          startOnAThread(model, shared, 2);
          startOnAThread(model, shared.map(plusOne(calls)), 3);
          model.then(() -> assertEquals(3, calls.get()));
        });
  }

  @Test
  void twoDriversClaimTwoValuesInOppositeOrders() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var one = Async.defer(() -> Async.succeed(0)).map(plusOne(calls));
          var two = Async.defer(() -> Async.succeed(1)).map(plusOne(calls));
          startOnAThread(model, one.zipWith(two, Integer::sum), 3);
          startOnAThread(model, two.zipWith(one, Integer::sum), 3);
          model.then(() -> assertEquals(2, calls.get()));
        });
  }

  @Test
  void aChainIsExtendedAsItIsClaimed() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var trunk = Async.defer(() -> Async.succeed(0)).map(plusOne(calls));
          var longer = new Box<Running<Integer>>();
          startOnAThread(model, trunk, 1);
          model.thread(() -> longer.value = trunk.map(plusOne(calls)).start());
          model.then(
              () -> {
                assertEquals(2, resultOf(longer.value));
                assertEquals(2, calls.get());
              });
        });
  }

  @Test
  void aSecondDriverJoinsAsTheValueSettles() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var source = new Completer<Integer>();
          var shared = source.map(plusOne(calls));
          var first = shared.start();
          startOnAThread(model, shared, 1);
          model.thread(() -> source.succeed(0));
          model.then(
              () -> {
                assertEquals(1, resultOf(first));
                assertEquals(1, calls.get());
              });
        });
  }

  @Test
  void aSecondDriverJoinsAFlatMapAsItHandsOver() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var trigger = new Completer<Integer>();
          var source = new Completer<Integer>();
          var inner = trigger.flatMap(ignored -> source.map(plusOne(calls)));
          var outer = Async.defer(() -> inner).start();
          model.then(() -> source.succeed(0));
          startOnAThread(model, inner, 1);
          model.thread(() -> trigger.succeed(0));
          model.then(
              () -> {
                assertEquals(1, resultOf(outer));
                assertEquals(1, calls.get());
              });
        });
  }

  @Test
  void aValueThatHandsOverIsSeenPendingOrSettled() {
    explore(
        model -> {
          var trigger = new Completer<Integer>();
          var inner = trigger.flatMap(value -> Async.defer(() -> Async.succeed(value)));
          var outer = Async.defer(() -> inner).start();
          model.thread(() -> trigger.succeed(1));
          model.thread(() -> assertEquals(1, inner.isSettled() ? resultOf(inner) : 1));
          model.then(() -> assertEquals(List.of(1, 1), List.of(resultOf(inner), resultOf(outer))));
        });
  }

  @Test
  void theFirstDriverLeavesAsASecondArrives() {
    lastConsumerLeavesAsAnotherArrives(false);
  }

  @Test
  void theSecondDriverLeavesLastAsAThirdArrives() {
    lastConsumerLeavesAsAnotherArrives(true);
  }

  private static void lastConsumerLeavesAsAnotherArrives(boolean firstHasLeft) {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var source = abortable(aborts);
          var shared = source.map(value -> value + 1);
          var first = shared.start();
          var leaving = firstHasLeft ? shared.start() : first;
          if (firstHasLeft) {
            first.cancel();
          }
          var arriving = new Box<Running<Integer>>();
          model.thread(leaving::cancel);
          model.thread(() -> arriving.value = shared.start());
          model.then(() -> assertEquals(CANCELLED, resultOf(leaving)));
          model.then(() -> assertEquals(source.succeed(0) ? 0 : 1, aborts.get()));
          model.then(
              () -> assertEquals(aborts.get() == 0 ? 1 : CANCELLED, resultOf(arriving.value)));
        });
  }

  @Test
  void ofTwoDriversThatLeaveTogetherOneWaitsForTheCleanup() {
    explore(
        model -> {
          var cleanups = new AtomicInteger();
          var cleanedUp = new Completer<Void>();
          var shared =
              Async.never().onCancel(() -> Async.run(cleanups::incrementAndGet).andThen(cleanedUp));
          var first = shared.start();
          var second = shared.start();
          model.thread(first::cancel);
          model.thread(second::cancel);
          model.then(
              () -> {
                assertEquals(1, cleanups.get());
                assertNotEquals(first.isSettled(), second.isSettled());
                cleanedUp.succeed(null);
              });
          model.then(
              () ->
                  assertEquals(
                      List.of(CANCELLED, CANCELLED), List.of(resultOf(first), resultOf(second))));
        });
  }

  @Test
  void aDriverThatComesAndGoesDoesNotKeepTheWorkAlive() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var shared = abortable(aborts).map(value -> value + 1);
          var passing = new Box<Running<Integer>>();
          model.thread(shared.start()::cancel);
          model.thread(
              () -> {
                passing.value = shared.start();
                passing.value.cancel();
              });
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(passing.value));
                assertEquals(1, aborts.get());
              });
        });
  }

  @Test
  void theLastDriverToLeaveGetsAValueThatHasArrived() {
    explore(
        model -> {
          var source = abortable(new AtomicInteger());
          var shared = source.map(value -> value + 1);
          var first = shared.start();
          var second = shared.start();
          first.cancel();
          var taken = new Box<Boolean>();
          model.thread(second::cancel);
          model.thread(() -> taken.value = source.succeed(0));
          model.then(() -> assertEquals(taken.value ? 1 : CANCELLED, resultOf(second)));
        });
  }

  @Test
  void aTimeoutLeavesASharedValueAsItArrives() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var source = abortable(new AtomicInteger());
          var shared = source.map(plusOne(calls));
          var impatient = shared.timeout(Duration.ofHours(1)).start();
          model.drain();
          var patient = shared.start();
          model.thread(model::fireTimer);
          model.thread(() -> assertTrue(source.succeed(0)));
          model.then(
              () -> {
                assertTrue(
                    resultOf(impatient).equals(1)
                        || resultOf(impatient) instanceof TimedOutException);
                assertEquals(1, resultOf(patient));
                assertEquals(1, calls.get());
              });
        });
  }

  private static void startOnAThread(Model model, Async<Integer> async, int expected) {
    var run = new Box<Running<Integer>>();
    model.thread(() -> run.value = async.start());
    model.then(() -> assertEquals(expected, resultOf(run.value)));
  }
}
