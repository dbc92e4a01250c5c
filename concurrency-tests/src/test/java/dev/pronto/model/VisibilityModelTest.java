package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import dev.pronto.model.Probes.Box;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * What the manual says a thread sees. A {@link Box} is plain, so a missing order is a data race.
 */
class VisibilityModelTest {
  @Test
  void whoeverFindsACompleterSettledSeesWhatCameBefore() {
    explore(
        model -> {
          var note = new Box<Integer>();
          var source = new Completer<Void>();
          model.thread(
              () -> {
                note.value = 1;
                source.succeed(null);
              });
          model.thread(() -> assertEquals(1, source.isSettled() ? note.value : 1));
        });
  }

  @Test
  void aStepSeesWhatCameBeforeItsStartAndItsInput() {
    explore(
        model -> {
          var beforeStart = new Box<Integer>();
          var beforeInput = new Box<Integer>();
          var source = new Completer<Void>();
          var sum = source.map(none -> beforeStart.value + beforeInput.value);
          var run = new Box<Running<Integer>>();
          model.thread(
              () -> {
                beforeStart.value = 1;
                run.value = sum.start();
              });
          model.thread(
              () -> {
                beforeInput.value = 2;
                source.succeed(null);
              });
          model.then(() -> assertEquals(3, resultOf(run.value)));
        });
  }

  @Test
  void theStepsOfOneRunSeeEachOtherOnAnyThread() {
    explore(
        model -> {
          var count = boxOf(0);
          var inputs = List.of(new Completer<Void>(), new Completer<Void>());
          Async.collectAll(inputs.stream().map(input -> input.map(none -> count.value++)).toList())
              .startAndForget();
          inputs.forEach(input -> model.thread(() -> input.succeed(null)));
          model.then(() -> assertEquals(2, count.value));
        });
  }

  @Test
  void everyConsumerSeesWhatASharedValueDid() {
    explore(
        model -> {
          var count = boxOf(0);
          var shared = Async.defer(() -> Async.succeed(count.value++));
          for (int i = 0; i < 2; i++) {
            model.thread(() -> assertEquals(1, shared.map(done -> count.value).block()));
          }
        });
  }

  @Test
  void aFinalizerSeesWhatCameBeforeTheCancelAndIsSeenAfterTheJoin() {
    explore(
        model -> {
          var count = boxOf(0);
          var run = Async.never().ensuring(() -> Async.succeed(count.value++)).start();
          model.thread(
              () -> {
                count.value++;
                run.cancelAndJoin().block();
                assertEquals(2, count.value);
              });
          model.thread(model::drain);
        });
  }

  @Test
  void aPollSeesWhatCameBeforeAWakeThatItAnswers() {
    explore(
        model -> {
          var note = new Box<Integer>();
          var waker = new Box<Runnable>();
          var leaf =
              new Pollable<Integer>() {
                @Override
                public Async<Integer> poll(Runnable onComplete) {
                  if (waker.value != null) {
                    return Async.succeed(note.value);
                  }
                  waker.value = onComplete;
                  return this;
                }
              };
          var run = leaf.start();
          model.thread(
              () -> {
                note.value = 1;
                waker.value.run();
              });
          model.thread(model::drain);
          model.then(() -> assertEquals(1, resultOf(run)));
        });
  }

  @Test
  void aPollSeesWhatCameBeforeAWakeThatJoinsAnEarlierOne() {
    explore(
        model -> {
          var note = new Box<Integer>();
          var waker = new Box<Runnable>();
          // Arrays are not watched, so these tell the time without ordering anything.
          var bothWakesSent = new boolean[1];
          var turnComesAfterBoth = new boolean[1];
          var leaf =
              new Pollable<Integer>() {
                @Override
                public Async<Integer> poll(Runnable onComplete) {
                  if (waker.value == null) {
                    waker.value = onComplete;
                  }
                  return turnComesAfterBoth[0] ? Async.succeed(note.value) : this;
                }
              };
          var run = leaf.start();
          model.thread(
              () -> {
                waker.value.run();
                note.value = 1;
                waker.value.run();
                bothWakesSent[0] = true;
              });
          model.thread(() -> turnComesAfterBoth[0] = bothWakesSent[0]);
          model.then(() -> assertEquals(1, run.isSettled() ? resultOf(run) : 1));
        });
  }

  @Test
  void aReceiverSeesWhatCameBeforeTheSend() {
    explore(
        model -> {
          var channel = Channel.<Box<Integer>>bounded(1);
          model.thread(() -> assertTrue(channel.trySend(boxOf(1))));
          model.thread(() -> assertEquals(1, channel.receive().block().value));
        });
  }

  @Test
  void theHolderOfAMutexSeesWhatTheLastOneDid() {
    explore(
        model -> {
          var count = boxOf(0);
          var mutex = new AsyncSemaphore(1);
          for (int i = 0; i < 2; i++) {
            model.thread(
                () -> mutex.withPermit(() -> Async.succeed(count.value++)).startAndForget());
          }
          model.then(() -> assertEquals(2, count.value));
        });
  }

  private static Box<Integer> boxOf(int value) {
    var box = new Box<Integer>();
    box.value = value;
    return box;
  }
}
