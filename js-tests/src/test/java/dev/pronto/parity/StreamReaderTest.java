package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.failAfter;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ints;
import static dev.pronto.parity.StreamFixtures.ms;
import static dev.pronto.parity.StreamFixtures.naturals;
import static dev.pronto.parity.StreamFixtures.watched;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.concurrent.Channel;
import dev.pronto.harness.ParityTest;
import dev.pronto.parity.StreamFixtures.Ledger;
import dev.pronto.stream.AsyncStream;
import dev.pronto.stream.Next;
import dev.pronto.stream.StreamReader;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Pulling a stream by hand. */
class StreamReaderTest {
  @ParityTest
  void aReaderGivesEachElementOnDemandAndThenRepeatsItsEnding() {
    var made = new ArrayList<Integer>();
    var reader = watched(ints(1, null), made).reader();
    var first = reader.next();
    assertEquals(List.of(), made);
    assertEquals(new Next.Item<>(1), first.block());
    assertEquals(List.of(1), made);
    assertEquals(new Next.Item<>(null), reader.next().block());
    assertEquals(new Next.End<>(), reader.next().block());
    reader.close().block();
    assertEquals(new Next.End<>(), reader.next().block());
  }

  @ParityTest
  void aReaderReleasesItsStreamBeforeAnyEnding() {
    var boom = new IOException("boom");
    List<Pair<AsyncStream<String, Integer>, Object>> endings =
        List.of(
            new Pair<>(ints(), new Next.End<>()),
            new Pair<>(AsyncStream.fail("typed"), new Next.Failed<>("typed")),
            new Pair<>(ints(1).mapAsync(n -> Async.fail(boom)), boom),
            new Pair<>(ints(1).mapAsync(n -> failAfter(1, boom)), boom));
    for (var ending : endings) {
      try (var scheduler = new TestScheduler()) {
        var ledger = new Ledger();
        var reader = ledger.around("a", ending.first()).reader();
        for (int read = 0; read < 2; read++) {
          assertEquals(
              ending.second(),
              scheduler.run(() -> reader.next().<Object>foldCause(defect -> defect, next -> next)));
          assertEquals(List.of("open a", "close a"), ledger.log);
        }
        scheduler.run(reader::close);
      }
    }
  }

  @ParityTest
  void readsThatTimeOutOrLoseRacesLoseNoElement() {
    var random = new Random(3);
    inEveryOrder(
        scheduler -> {
          Channel<Integer> channel = Channel.bounded(1);
          var source = naturals().take(12).mapAsync(n -> after(random.nextInt(4), n));
          scheduler.start(
              () -> source.runForEach(channel::send).ensuring(() -> Async.run(channel::close)));
          var streams =
              List.of(
                  AsyncStream.<String, Integer>fromChannel(channel),
                  source,
                  source.mapPar(3, n -> after(random.nextInt(4), n)));
          for (var stream : streams) {
            var reader = stream.reader();
            var seen = new ArrayList<Integer>();
            for (Next<String, Integer> next = null; !(next instanceof Next.End); ) {
              Async<Next<String, Integer>> nothing = after(1, null);
              Async<Next<String, Integer>> read =
                  switch (random.nextInt(3)) {
                    case 0 -> reader.next().timeout(ms(1)).orElse(() -> Async.succeed(null));
                    case 1 -> Async.firstOf(List.of(nothing, reader.next()));
                    default -> Async.firstOf(List.of(reader.next(), nothing));
                  };
              next = scheduler.run(() -> read);
              if (next instanceof Next.Item<String, Integer> item) {
                seen.add(item.value());
              }
            }
            assertEquals(List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), seen);
          }
        });
  }

  @ParityTest
  void aReadThatTiesWithItsDeadlineGetsTheChannelsElementOrLeavesIt() {
    inEveryOrder(
        scheduler -> {
          for (int shape = 0; shape < 3; shape++) {
            Channel<Integer> channel = Channel.bounded(1);
            var reader = AsyncStream.<String, Integer>fromChannel(channel).reader();
            scheduler.start(() -> after(5, 7).flatMap(channel::send));
            Async<Boolean> read = reader.next().as(true);
            Async<Boolean> bounded =
                switch (shape) {
                  case 0 -> read.timeout(ms(5)).orElse(() -> Async.succeed(false));
                  case 1 -> Async.firstOf(List.of(after(5, false), read));
                  default -> Async.firstOf(List.of(read, after(5, false)));
                };
            boolean got = scheduler.run(() -> bounded);
            scheduler.run(reader::close);
            scheduler.runUntilIdle();
            channel.close();
            assertEquals(got ? -1 : 7, channel.receiveOr(-1).block());
          }
        });
  }

  @ParityTest
  void closeStopsTheStepInFlightAndFailsReads() {
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var reader = ledger.around("a", ints(1).mapAsync(ledger.tasksTaking(99))).reader();
          var waiting = scheduler.start(reader::next);
          scheduler.advance(ms(5));
          scheduler.run(reader::close);
          assertEquals(List.of("open a", "open task 1", "close task 1", "close a"), ledger.log);
          scheduler.run(reader::close);
          assertInstanceOf(IllegalStateException.class, failureOf(scheduler, waiting));
          assertInstanceOf(IllegalStateException.class, failureOf(scheduler, reader.next()));
        });
  }

  @ParityTest
  void closeFailsIfAReleaseDoes() {
    try (var scheduler = new TestScheduler()) {
      var boom = new IOException("release");
      var reader =
          AsyncStream.using(Async::done, r -> ints(1, 2), r -> failAfter(1, boom)).reader();
      assertEquals(new Next.Item<>(1), scheduler.run(reader::next));
      assertSame(boom, failureOf(scheduler, reader.close()));
    }
  }

  @ParityTest
  void readsAtTheSameTimeAreServedInOrder() {
    inEveryOrder(
        scheduler -> {
          var reader = ints(1, 2).mapAsync(n -> after(3 - n, n)).reader();
          assertEquals(
              List.of(new Next.Item<>(1), new Next.Item<>(2), new Next.End<>()),
              scheduler.run(
                  () -> Async.collectAll(List.of(reader.next(), reader.next(), reader.next()))));
        });
  }

  @ParityTest
  void aCancelAtAnyStepOfAReadLoopLeavesNothingOpen() {
    var ledger = new Ledger();
    var stream = ledger.around("a", ints(1, 2, 3).mapPar(2, ledger.tasksTaking(2)));
    int replays =
        TestScheduler.cancelAtEachStep(
            scheduler ->
                Async.using(
                    Async.succeed(stream.reader()),
                    reader -> reader.next().andThen(reader.next()),
                    StreamReader::close),
            outcome -> assertEquals(0, ledger.open));
    assertTrue(replays > 5);
  }
}
