package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.blockOn;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import dev.pronto.model.Probes.Box;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** No element or permit is lost, doubled or left beside a sleeping waiter (rule 17). */
class ChannelModelTest {
  @Test
  void twoSendersServeTwoReceiversThroughOnePlace() {
    explore(
        model -> {
          var channel = Channel.<Integer>bounded(1);
          var first = channel.receive().start();
          var second = channel.receive().start();
          model.thread(() -> channel.send(1).start());
          model.thread(() -> channel.send(2).start());
          model.then(() -> assertEquals(Set.of(1, 2), Set.of(resultOf(first), resultOf(second))));
        });
  }

  @Test
  void aCancelledReceiveTakesTheElementOrPassesItOn() {
    explore(
        model -> {
          var channel = Channel.<Integer>unbounded();
          var first = channel.receive().start();
          model.drain();
          var second = channel.receiveOr(0).start();
          model.thread(() -> assertTrue(channel.trySend(1)));
          model.thread(first::cancel);
          model.then(() -> assertEquals(CANCELLED.equals(resultOf(first)), second.isSettled()));
          model.then(channel::close);
          model.then(
              () -> assertEquals(CANCELLED.equals(resultOf(first)) ? 1 : 0, resultOf(second)));
        });
  }

  @Test
  void aReceiveThatLosesARaceHasTakenNothing() {
    explore(
        model -> {
          var channel = Channel.<Integer>unbounded();
          var rival = new Completer<Integer>();
          var race = Async.<Integer>firstOf(List.of(rival, channel.receive())).start();
          model.thread(() -> assertTrue(channel.trySend(1)));
          model.thread(() -> rival.succeed(0));
          model.then(channel::close);
          model.then(
              () ->
                  assertEquals(
                      Set.of(0, 1), Set.of(resultOf(race), blockOn(channel.receiveOr(0)))));
        });
  }

  @Test
  void aCancelledSendSucceedsOrHasAddedNothing() {
    explore(
        model -> {
          var channel = Channel.<Integer>bounded(1);
          channel.trySend(1);
          var send = channel.send(2).as(2).start();
          model.thread(() -> assertEquals(1, blockOn(channel.receive())));
          model.thread(send::cancel);
          model.then(channel::close);
          model.then(
              () ->
                  assertEquals(
                      CANCELLED.equals(resultOf(send)) ? 0 : 2, blockOn(channel.receiveOr(0))));
        });
  }

  @Test
  void aSendDuringACloseIsRefusedOrReceived() {
    explore(
        model -> {
          var channel = Channel.<Integer>bounded(1);
          var receive = channel.receiveOr(0).start();
          var sent = new Box<Boolean>();
          model.thread(() -> sent.value = channel.trySend(1));
          model.thread(channel::close);
          model.then(() -> assertEquals(sent.value ? 1 : 0, resultOf(receive)));
        });
  }

  @Test
  void onePermitHasOneHolderAtATime() {
    explore(
        model -> {
          var mutex = new AsyncSemaphore(1);
          var holders = new AtomicInteger();
          for (int i = 0; i < 2; i++) {
            var work =
                mutex.withPermit(
                    () -> Async.succeed(holders.incrementAndGet() + holders.decrementAndGet()));
            var run = new Box<Running<Integer>>();
            model.thread(() -> run.value = work.start());
            model.then(() -> assertEquals(1, resultOf(run.value)));
          }
          model.then(() -> assertEquals(1, mutex.available()));
        });
  }

  @Test
  void aWaiterCancelledAsItsPermitComesPassesItOn() {
    explore(
        model -> {
          var mutex = new AsyncSemaphore(1);
          var held = new Completer<Integer>();
          mutex.withPermit(() -> held).start();
          model.drain();
          var cancelled = mutex.withPermit(Async::never).start();
          model.drain();
          var last = mutex.withPermit(() -> Async.succeed(1)).start();
          model.thread(() -> held.succeed(0));
          model.thread(cancelled::cancel);
          model.then(
              () -> {
                assertEquals(CANCELLED, resultOf(cancelled));
                assertEquals(1, resultOf(last));
                assertEquals(1, mutex.available());
              });
        });
  }
}
