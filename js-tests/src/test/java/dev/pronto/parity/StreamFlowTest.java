package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.assertRight;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ints;
import static dev.pronto.parity.StreamFixtures.ms;
import static dev.pronto.parity.StreamFixtures.naturals;
import static dev.pronto.parity.StreamFixtures.watched;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.parity.StreamFixtures.Ledger;
import dev.pronto.stream.AsyncStream;
import dev.pronto.stream.StreamFailedException;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;

/** To and from Flow.Publisher, on every engine. The TCK runs on the JVM. */
class StreamFlowTest {
  /** A subscriber that requests only when a test says so, and logs its signals. */
  private static class Listener implements Flow.Subscriber<Integer> {
    final List<Object> heard = new ArrayList<>();
    Flow.Subscription subscription;

    static Listener of(TestScheduler scheduler, AsyncStream<?, Integer> stream) {
      return new Listener().subscribe(scheduler, stream);
    }

    Listener subscribe(TestScheduler scheduler, AsyncStream<?, Integer> stream) {
      scheduler.start(() -> Async.run(() -> stream.toPublisher().subscribe(this)));
      scheduler.runUntilIdle();
      return this;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
    }

    @Override
    public void onNext(Integer item) {
      heard.add(item);
    }

    @Override
    public void onError(Throwable failure) {
      heard.add(failure);
    }

    @Override
    public void onComplete() {
      heard.add("complete");
    }
  }

  /** A publisher whose every signal is sent by a test, and which logs what it is asked. */
  private static final class Speaker implements Flow.Publisher<Integer>, Flow.Subscription {
    final List<String> asked = new ArrayList<>();
    Flow.Subscriber<? super Integer> subscriber;

    @Override
    public void subscribe(Flow.Subscriber<? super Integer> given) {
      subscriber = given;
    }

    @Override
    public void request(long n) {
      asked.add("request " + n);
    }

    @Override
    public void cancel() {
      asked.add("cancel");
    }
  }

  @ParityTest
  void thePublisherKeepsToDemandAndCompletesWithoutAny() {
    inEveryOrder(
        scheduler -> {
          var made = new ArrayList<Integer>();
          var listener = Listener.of(scheduler, watched(ints(1, 2, 3), made));
          listener.subscription.request(1);
          scheduler.runUntilIdle();
          assertEquals(List.of(1), listener.heard);
          assertEquals(List.of(1, 2), made);
          listener.subscription.request(2);
          scheduler.runUntilIdle();
          assertEquals(List.of(1, 2, 3, "complete"), listener.heard);
        });
  }

  @ParityTest
  void errorsDefectsAndNullsReachOnError() {
    try (var scheduler = new TestScheduler()) {
      var boom = new IOException("boom");
      assertEquals(List.of(boom), Listener.of(scheduler, AsyncStream.fail(boom)).heard);
      assertEquals(
          List.of(boom), Listener.of(scheduler, ints(1).mapAsync(n -> Async.fail(boom))).heard);
      var typed = Listener.of(scheduler, AsyncStream.fail("typed")).heard.get(0);
      assertEquals("typed", assertInstanceOf(StreamFailedException.class, typed).error());
      assertInstanceOf(
          NullPointerException.class, Listener.of(scheduler, ints(1).map(n -> null)).heard.get(0));
    }
  }

  @ParityTest
  void aCancelOrABadRequestStopsTheRunAndCleansUp() {
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var stream = ledger.around("a", naturals().mapPar(2, ledger.tasksTaking(99)));
          var cancels = Listener.of(scheduler, stream);
          var errs = Listener.of(scheduler, stream);
          scheduler.advance(ms(5));
          assertEquals(6, ledger.open);
          cancels.subscription.cancel();
          errs.subscription.request(0);
          scheduler.advance(ms(2));
          assertEquals(0, ledger.open);
          assertEquals(List.of(), cancels.heard);
          assertInstanceOf(IllegalArgumentException.class, errs.heard.get(0));
        });
  }

  @ParityTest
  void aSubscriberThatThrowsIsDroppedAndReported() {
    try (var scheduler = new TestScheduler()) {
      var ledger = new Ledger();
      var bug = new IllegalStateException("bug");
      var listener =
          new Listener() {
            @Override
            public void onNext(Integer item) {
              throw bug;
            }
          }.subscribe(scheduler, ledger.around("a", naturals()));
      listener.subscription.request(Long.MAX_VALUE);
      scheduler.advance(ms(2));
      assertEquals(List.of("open a", "close a"), ledger.log);
      assertEquals(List.of(), listener.heard);
      assertEquals(List.of(bug), scheduler.reported());
    }
  }

  @ParityTest
  void anImportRequestsOnlyWhatItHasRoomForAndCancelsWhenItEndsFirst() {
    inEveryOrder(
        scheduler -> {
          var speaker = new Speaker();
          var stream = AsyncStream.fromPublisher(speaker, 4).take(3);
          var run = scheduler.start(() -> stream.runForEach(n -> after(10, n)));
          scheduler.runUntilIdle();
          speaker.subscriber.onSubscribe(speaker);
          scheduler.runUntilIdle();
          List.of(1, 2, 3, 4).forEach(speaker.subscriber::onNext);
          scheduler.advance(ms(19));
          assertEquals(List.of("request 4"), speaker.asked);
          assertRight(null, scheduler.run(() -> run));
          assertEquals(List.of("request 4", "request 2", "cancel"), speaker.asked);
          speaker.subscriber.onNext(5); // Allowed after a cancel, and ignored.
        });
  }

  @ParityTest
  void anImportFailsAfterItsBufferedItems() {
    try (var scheduler = new TestScheduler()) {
      var boom = new IOException("boom");
      for (boolean floods : new boolean[] {false, true}) {
        var speaker = new Speaker();
        var seen = new ArrayList<Integer>();
        var run = scheduler.start(watched(AsyncStream.fromPublisher(speaker, 2), seen)::runCollect);
        scheduler.runUntilIdle();
        speaker.subscriber.onSubscribe(speaker);
        scheduler.runUntilIdle();
        List.of(1, 2).forEach(speaker.subscriber::onNext);
        if (floods) {
          speaker.subscriber.onNext(3);
          assertInstanceOf(IllegalStateException.class, failureOf(scheduler, run));
        } else {
          speaker.subscriber.onError(boom);
          assertSame(boom, failureOf(scheduler, run));
        }
        assertEquals(List.of(1, 2), seen);
        assertEquals(floods, speaker.asked.contains("cancel"));
      }
    }
  }

  @ParityTest
  void aSubscriptionThatComesAfterTheCancelIsCancelled() {
    try (var scheduler = new TestScheduler()) {
      var speaker = new Speaker();
      var run = AsyncStream.fromPublisher(speaker).runCollect().timeout(ms(5));
      assertInstanceOf(TimedOutException.class, failureOf(scheduler, run));
      speaker.subscriber.onSubscribe(speaker);
      assertEquals(List.of("cancel"), speaker.asked);
    }
  }

  @ParityTest
  void aStreamSurvivesTheRoundTripWithAnyPrefetch() {
    inEveryOrder(
        scheduler -> {
          for (int prefetch : new int[] {1, 2, 7, Integer.MAX_VALUE}) {
            var back = AsyncStream.fromPublisher(naturals().take(50).toPublisher(), prefetch);
            assertRight(1_225, scheduler.run(() -> back.runFold(0, Integer::sum)));
          }
        });
  }
}
