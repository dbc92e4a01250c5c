package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pair;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.model.Probes.Box;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Wakes, timers and cancellation against a driver that is about to suspend (rules 5 to 18). */
class DriverModelTest {
  private static final Duration HOUR = Duration.ofHours(1);

  @Test
  void aWakeIsKeptWhileItsDriverSuspends() {
    explore(
        model -> {
          var leaf = new Countdown(1);
          var run = new Box<Running<Integer>>();
          model.thread(() -> run.value = leaf.start());
          model.thread(leaf::countDown);
          model.then(() -> assertEquals(0, resultOf(run.value)));
        });
  }

  @Test
  void wakesFromTwoThreadsAreBothSeenByOnePollerAtATime() {
    explore(
        model -> {
          var leaf = new Countdown(2);
          var run = leaf.start();
          model.thread(leaf::countDown);
          model.thread(leaf::countDown);
          model.then(() -> assertEquals(0, resultOf(run)));
        });
  }

  @Test
  void aLeafGivesItsResultOrIsCancelledOnce() {
    explore(
        model -> {
          var leaf = new Countdown(1);
          var run = leaf.start();
          model.thread(leaf::countDown);
          model.thread(run::cancel);
          model.then(() -> assertEquals(leaf.cancelled ? CANCELLED : 0, resultOf(run)));
        });
  }

  @Test
  void aCancelIsKeptWhileItsDriverMovesToAnotherWait() {
    explore(
        model -> {
          var first = new Completer<Integer>();
          var run = first.flatMap(value -> Async.sleep(HOUR)).start();
          model.thread(() -> first.succeed(1));
          model.thread(run::cancel);
          model.then(() -> assertEquals(CANCELLED, resultOf(run)));
        });
  }

  @Test
  void aZipTakesValuesFromTwoThreads() {
    explore(
        model -> {
          var left = new Completer<Integer>();
          var right = new Completer<Integer>();
          var run = left.zip(right).start();
          model.thread(() -> left.succeed(1));
          model.thread(() -> right.succeed(2));
          model.then(() -> assertEquals(new Pair<>(1, 2), resultOf(run)));
        });
  }

  @Test
  void aZipBeginsToWaitAsItsInputsSettle() {
    explore(
        model -> {
          var inputs =
              List.of(new Completer<Integer>(), new Completer<Integer>(), new Completer<Integer>());
          var all = Async.collectAll(inputs);
          var run = new Box<Running<List<Integer>>>();
          model.thread(() -> run.value = all.start());
          model.thread(() -> List.of(2, 0, 1).forEach(index -> inputs.get(index).succeed(index)));
          model.then(() -> assertEquals(List.of(0, 1, 2), resultOf(run.value)));
        });
  }

  @Test
  void aRaceHasOneWinnerAndItsLoserIsSettledOrStopped() {
    explore(
        model -> {
          var aborts = new AtomicInteger();
          var taken = new AtomicInteger();
          var operands = List.of(abortable(aborts), abortable(aborts));
          var run = Async.<Integer>firstOf(operands).start();
          for (int index : List.of(0, 1)) {
            model.thread(() -> taken.addAndGet(operands.get(index).succeed(index) ? 1 : 0));
          }
          model.then(
              () -> {
                assertEquals(resultOf(run), resultOf(operands.get((Integer) resultOf(run))));
                assertEquals(2, taken.get() + aborts.get());
              });
        });
  }

  @Test
  void aZipWhoseInputFailsAsItIsCancelledCleansUpOnce() {
    explore(
        model -> {
          var failure = new IllegalArgumentException();
          var failing = new Completer<Integer>();
          var aborts = new AtomicInteger();
          var run = failing.zip(abortable(aborts)).start();
          model.thread(() -> failing.fail(failure));
          model.thread(run::cancel);
          model.then(
              () -> {
                assertTrue(Set.of(failure, CANCELLED).contains(resultOf(run)));
                assertEquals(1, aborts.get());
              });
        });
  }

  @Test
  void aValueItsDeadlineAndACancelAllMeet() {
    explore(
        model -> {
          var source = abortable(new AtomicInteger());
          var run = source.timeout(HOUR).start();
          var taken = new Box<Boolean>();
          model.thread(model::fireTimer);
          model.thread(run::cancel);
          model.thread(() -> taken.value = source.succeed(1));
          model.then(() -> assertEquals(taken.value, resultOf(run).equals(1)));
        });
  }

  @Test
  void whatIsAcquiredDuringACancelIsReleasedOnce() {
    explore(
        model -> {
          var acquire = new Completer<Integer>();
          var releases = new AtomicInteger();
          var run =
              Async.using(
                      acquire,
                      resource -> Async.never(),
                      resource -> Async.run(releases::incrementAndGet))
                  .start();
          model.thread(() -> acquire.succeed(1));
          model.thread(run::cancel);
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(run));
                assertEquals(1, releases.get());
              });
        });
  }

  @Test
  void aTimerFiresAsItIsDropped() {
    explore(
        model -> {
          var steps = new AtomicInteger();
          var run = Async.sleep(HOUR).map(none -> steps.incrementAndGet()).start();
          model.thread(model::fireTimer);
          model.thread(run::cancel);
          model.then(() -> assertEquals(steps.get() == 0 ? CANCELLED : 1, resultOf(run)));
        });
  }

  @Test
  void aValueThatMeetsItsDeadlineIsDeliveredOrLeftWithItsProducer() {
    explore(
        model -> {
          var source = abortable(new AtomicInteger());
          var run = source.timeout(HOUR).start();
          var taken = new Box<Boolean>();
          model.thread(model::fireTimer);
          model.thread(() -> taken.value = source.succeed(1));
          model.then(
              () -> {
                if (taken.value) {
                  assertEquals(1, resultOf(run));
                } else {
                  assertInstanceOf(TimedOutException.class, resultOf(run));
                }
              });
        });
  }

  @Test
  void aBodyThatIsCancelledHasOneOutcome() {
    explore(
        model -> {
          var run = new Box<Running<Integer>>();
          var outcomes = new AtomicInteger();
          var started = new Completer<Running<Integer>>();
          started.start().onSettled(ignored -> run.value.cancel());
          model.thread(
              () -> {
                run.value = Async.start(() -> 1);
                run.value.onSettled(outcome -> outcomes.incrementAndGet());
                started.succeed(run.value);
              });
          model.thread(model::drain);
          model.then(
              () -> {
                assertTrue(Set.of(1, CANCELLED).contains(resultOf(run.value)));
                assertEquals(1, outcomes.get());
              });
        });
  }

  /** A leaf that is ready at zero, and fails if its driver breaks the protocol. */
  private static final class Countdown extends Pollable<Integer> {
    private final AtomicInteger left;
    private final AtomicInteger callers = new AtomicInteger();
    private volatile Runnable waker;
    private boolean ended;
    boolean cancelled;

    Countdown(int count) {
      left = new AtomicInteger(count);
    }

    void countDown() {
      left.decrementAndGet();
      Runnable wake = waker;
      if (wake != null) {
        wake.run();
      }
    }

    @Override
    public Async<Integer> poll(Runnable onComplete) {
      enter();
      waker = onComplete;
      ended = left.get() == 0;
      callers.decrementAndGet();
      return ended ? Async.succeed(0) : this;
    }

    @Override
    public void cancel() {
      enter();
      ended = true;
      cancelled = true;
      callers.decrementAndGet();
    }

    private void enter() {
      assertEquals(1, callers.incrementAndGet(), "calls overlap");
      assertFalse(ended, "called after its end");
    }
  }
}
