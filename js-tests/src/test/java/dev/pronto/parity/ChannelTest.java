package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.assertLeft;
import static dev.pronto.parity.StreamFixtures.assertRight;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ms;
import static dev.pronto.parity.StreamFixtures.naturals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.TimedOutException;
import dev.pronto.concurrent.Channel;
import dev.pronto.concurrent.ChannelClosedException;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.stream.AsyncStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Rule 17 for the channel, with rules 8 and 12. */
class ChannelTest {
  /** Closes the channel and gives what was left in it. */
  private static <A> List<A> drain(Channel<A> channel) {
    channel.close();
    var left = new ArrayList<A>();
    assertRight(
        null, AsyncStream.fromChannel(channel).runForEach(a -> Async.succeed(left.add(a))).block());
    return left;
  }

  @ParityTest
  void aCapacityBelowOneThrowsAtTheCall() {
    var thrown = assertThrows(IllegalArgumentException.class, () -> Channel.bounded(0));
    assertEquals("capacity must be at least 1, but was 0", thrown.getMessage());
  }

  @ParityTest
  void elementsKeepTheirOrderAndAreOnlyData() {
    Channel<Object> channel = Channel.bounded(3);
    Async<Object> data = Async.never();
    channel.send("a").block();
    assertTrue(channel.trySend(null));
    channel.send(data).block();
    assertFalse(channel.trySend("no room"));
    assertEquals("a", channel.receive().block());
    assertNull(channel.receive().block());
    assertSame(data, channel.receive().block());
  }

  @ParityTest
  void anUnboundedChannelNeverMakesASenderWait() {
    Channel<Integer> channel = Channel.unbounded();
    for (int i = 0; i < 10_000; i++) {
      channel.send(i).block();
    }
    assertEquals(9_999, drain(channel).lastIndexOf(9_999));
  }

  @ParityTest
  void sendAndReceiveActOnlyWhenDrivenAndOnlyOnce() {
    Channel<String> channel = Channel.unbounded();
    Async<Void> send = channel.send("late");
    Async<String> receive = channel.receive();
    assertTrue(channel.trySend("early"));
    assertTrue(channel.trySend("middle"));
    assertEquals("early", channel.receive().block());
    send.block();
    send.block();
    assertEquals("middle", receive.block());
    assertEquals("middle", receive.block());
    assertEquals(List.of("late"), drain(channel));
  }

  @ParityTest
  void waitingReceiversAreServedInOrder() {
    inEveryOrder(
        scheduler -> {
          Channel<Integer> channel = Channel.unbounded();
          var receivers = new ArrayList<Async<Integer>>();
          for (int i = 0; i < 4; i++) {
            receivers.add(scheduler.start(channel::receive));
            scheduler.runUntilIdle();
          }
          for (int i = 0; i < 4; i++) {
            assertTrue(channel.trySend(i));
          }
          var newcomer = scheduler.start(() -> channel.receiveOr(-1));
          assertEquals(List.of(0, 1, 2, 3), scheduler.run(() -> Async.collectAll(receivers)));
          channel.close();
          assertEquals(-1, scheduler.run(() -> newcomer));
        });
  }

  @ParityTest
  void waitingSendersAreServedInOrderAndTrySendTakesNoneOfTheirRoom() {
    inEveryOrder(
        scheduler -> {
          Channel<Integer> channel = Channel.bounded(3);
          for (int i = 0; i < 6; i++) {
            int value = i;
            scheduler.start(() -> channel.send(value));
            scheduler.runUntilIdle();
          }
          for (int i = 0; i < 3; i++) {
            assertEquals(i, channel.receive().block());
          }
          assertFalse(channel.trySend(99));
          scheduler.runUntilIdle();
          assertEquals(List.of(3, 4, 5), drain(channel));
        });
  }

  @ParityTest
  void afterCloseTheBufferDrainsAndThenBothEndsFail() {
    inEveryOrder(
        scheduler -> {
          Channel<String> channel = Channel.bounded(1);
          assertTrue(channel.trySend("kept"));
          var first = scheduler.start(() -> channel.send("refused"));
          var second = scheduler.start(() -> channel.send("refused"));
          scheduler.runUntilIdle();
          assertFalse(channel.isClosed());
          channel.close();
          channel.close();
          assertTrue(channel.isClosed());
          assertEquals("kept", channel.receive().block());
          assertFalse(channel.trySend("refused"));
          for (var refused : List.of(first, second, channel.send("late"), channel.receive())) {
            assertInstanceOf(ChannelClosedException.class, failureOf(scheduler, refused));
          }
          assertEquals("end", channel.receiveOr("end").block());
          assertNull(channel.receiveOr(null).block());
        });
  }

  @ParityTest
  void closeDoesNotStrandAnElementWhoseReceiverIsCancelled() {
    inEveryOrder(
        scheduler -> {
          Channel<String> channel = Channel.bounded(1);
          var first = scheduler.start(channel::receive);
          scheduler.runUntilIdle();
          assertTrue(channel.trySend("last"));
          channel.close();
          first.cancel();
          var late = Async.zip(channel.receiveOr("end"), channel.receiveOr("end"), Async.done());
          assertEquals("last", scheduler.run(() -> late).first());
          assertEquals("end", late.block().second());
        });
  }

  @ParityTest
  void ofTwoReadyChannelsOnlyTheWinnerGivesUpAnElement() {
    inEveryOrder(
        scheduler -> {
          Channel<String> left = Channel.bounded(1);
          Channel<String> right = Channel.bounded(1);
          var race =
              scheduler.start(
                  () -> Async.firstOf(List.of(left.receive().map(s -> s), right.receive())));
          scheduler.runUntilIdle();
          assertTrue(right.trySend("right"));
          assertTrue(left.trySend("left"));
          assertEquals("left", scheduler.run(() -> race));
          assertEquals(List.of("right"), drain(right));
        });
  }

  @ParityTest
  void ofTwoPossibleSendsOnlyTheWinnerAddsAnElement() {
    Channel<String> left = Channel.bounded(1);
    Channel<String> right = Channel.bounded(1);
    assertLeft(null, Async.select(left.send("a"), right.send("b")).block());
    assertLeft(1, Async.select(Async.succeed(1), right.send("c")).block());
    assertEquals(List.of("a"), drain(left));
    assertEquals(List.of(), drain(right));
  }

  @ParityTest
  void aReceiverThatLosesARacePassesOnItsWake() {
    inEveryOrder(
        scheduler -> {
          Channel<String> channel = Channel.bounded(1);
          var signal = new Completer<String>();
          var racer = scheduler.start(() -> Async.select(signal, channel.receive()));
          scheduler.runUntilIdle();
          var behind = scheduler.start(channel::receive);
          scheduler.runUntilIdle();
          assertTrue(channel.trySend("element"));
          signal.succeed("signal");
          assertLeft("signal", scheduler.run(() -> racer));
          assertEquals("element", scheduler.run(() -> behind));
        });
  }

  @ParityTest
  void aSenderThatLosesARacePassesOnItsWake() {
    inEveryOrder(
        scheduler -> {
          Channel<String> channel = Channel.bounded(1);
          var signal = new Completer<String>();
          assertTrue(channel.trySend("full"));
          scheduler.start(() -> Async.select(signal, channel.send("loser")));
          scheduler.runUntilIdle();
          scheduler.start(() -> channel.send("behind"));
          scheduler.runUntilIdle();
          assertEquals("full", channel.receive().block());
          signal.succeed("signal");
          scheduler.runUntilIdle();
          assertEquals(List.of("behind"), drain(channel));
        });
  }

  @ParityTest
  void underTiesAndCancelsEachSentElementIsReceivedOnceOrStaysQueued() {
    var random = new Random(17);
    inEveryOrder(
        scheduler -> {
          Channel<Integer> channel = Channel.bounded(1 + random.nextInt(2));
          var sent = new ArrayList<Integer>();
          var received = new ArrayList<Integer>();
          for (int i = 0; i < 80; i++) {
            int value = i;
            boolean sends = random.nextBoolean();
            // What the caller is told, not what the channel did.
            Async<Integer> move = sends ? channel.send(value).as(value) : channel.receive();
            var limit = ms(random.nextInt(3));
            Async<Integer> bounded =
                switch (random.nextInt(4)) {
                  case 0 -> move.timeout(limit).timeout(limit);
                  case 1 -> Async.firstOf(List.of(Async.sleep(limit).as(-1), move));
                  case 2 -> Async.firstOf(List.of(move, Async.sleep(limit).as(-1)));
                  default -> move.timeout(ms(5));
                };
            var handle =
                scheduler.start(
                    () ->
                        after(random.nextInt(8), null)
                            .andThen(bounded)
                            .map(moved -> moved >= 0 && (sends ? sent : received).add(moved))
                            .either());
            scheduler.start(
                () -> after(random.nextInt(24), null).unit().tap(t -> Async.run(handle::cancel)));
          }
          scheduler.advance(ms(24));
          received.addAll(drain(channel));
          assertFalse(sent.isEmpty());
          // Runs may log in another order than they moved in.
          Collections.sort(sent);
          Collections.sort(received);
          assertEquals(sent, received);
        });
  }

  @ParityTest
  void aProducerAndAConsumerMeetOnTheRealScheduler(Later later) {
    Channel<Integer> channel = Channel.bounded(4);
    Async<?> producer =
        naturals().take(5_000).runForEach(channel::send).ensuring(() -> Async.run(channel::close));
    Async<Either<String, Integer>> consumer =
        AsyncStream.<String, Integer>fromChannel(channel).runFold(0, Integer::sum);
    later.await(
        producer
            .start()
            .zip(consumer.start())
            .tap(both -> Async.run(() -> assertRight(12_497_500, both.second()))));
  }

  @ParityTest
  void aSenderThatGaveUpKeepsNoPlace() {
    inEveryOrder(
        scheduler -> {
          Channel<String> channel = Channel.bounded(1);
          assertTrue(channel.trySend("first"));
          assertInstanceOf(
              TimedOutException.class, failureOf(scheduler, channel.send("late").timeout(ms(5))));
          assertEquals("first", channel.receive().block());
          assertTrue(channel.trySend("next"));
          assertEquals(List.of("next"), drain(channel));
        });
  }
}
