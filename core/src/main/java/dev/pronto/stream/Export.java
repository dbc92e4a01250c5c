package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.concurrent.Channel;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One subscriber's run of a stream. Every signal after {@code onSubscribe} comes from that run, so
 * none overlap and {@code request} never calls back. Section numbers are those of Reactive Streams.
 */
final class Export<A extends @Nullable Object> implements Flow.Subscription {
  /** Null once cancelled or ended, so that it hears no more and can be collected (§3.13). */
  private volatile Flow.@Nullable Subscriber<? super A> subscriber;

  /** Succeeds on a cancel and fails on a bad request. Either one cancels the stream. */
  private final Completer<@Nullable Void> stop = new Completer<>();

  /** Demand that the run has not yet moved to {@link #credit}. Each rise rings the bell. */
  private final AtomicLong requested = new AtomicLong();

  private final Channel<Boolean> bell = Channel.bounded(1);
  private long credit;

  private Export(Flow.Subscriber<? super A> subscriber) {
    this.subscriber = subscriber;
  }

  static <A extends @Nullable Object> void subscribe(
      AsyncStream<?, A> stream, Flow.Subscriber<? super A> subscriber) {
    Export<A> export = new Export<>(subscriber);
    Async<?> sending = stream.runForEach(export::emit).flatMap(Export::raiseTypedError);
    subscriber.onSubscribe(export);
    Async.firstOf(List.of(export.stop, sending))
        .<@Nullable Throwable>foldCause(failure -> failure, unused -> null)
        .flatMap(export::finish)
        .startAndForget();
  }

  @Override
  public void request(long n) {
    if (n <= 0) {
      stop.fail(new IllegalArgumentException("§3.9: a request must be positive, but was " + n));
      return;
    }
    requested.accumulateAndGet(n, (sum, more) -> sum + more < 0 ? Long.MAX_VALUE : sum + more);
    bell.trySend(true);
  }

  @Override
  public void cancel() {
    subscriber = null;
    stop.succeed(null);
  }

  private Async<?> emit(A element) {
    Flow.Subscriber<? super A> target = subscriber;
    if (target == null || stop.isSettled()) {
      return Async.never(); // Stop is about to win the race.
    }
    if (element == null) {
      throw new NullPointerException("a Flow.Publisher cannot emit null: filter or wrap it first");
    }
    if (credit == 0 && (credit = requested.getAndSet(0)) == 0) {
      return bell.receive().flatMap(rung -> emit(element));
    }
    credit--;
    try {
      target.onNext(element);
    } catch (Throwable thrown) {
      subscriber = null; // §2.13: a subscriber that throws has cancelled.
      throw thrown;
    }
    return Async.done();
  }

  private static Async<Void> raiseTypedError(Either<?, ?> ended) {
    if (ended instanceof Either.Left<?, ?> left) {
      Object error = left.value();
      return Async.fail(error instanceof Throwable own ? own : new StreamFailedException(error));
    }
    return Async.done();
  }

  /** Sends the last signal. A failure that no subscriber will hear is left to be reported. */
  private Async<Void> finish(@Nullable Throwable failure) {
    Flow.Subscriber<? super A> target = subscriber;
    subscriber = null;
    if (target == null) {
      return failure == null ? Async.done() : Async.fail(failure);
    }
    return Async.run(failure == null ? target::onComplete : () -> target.onError(failure));
  }
}
