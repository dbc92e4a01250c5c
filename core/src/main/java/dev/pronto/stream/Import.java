package dev.pronto.stream;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.concurrent.Channel;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * One subscription to a publisher. The publisher's threads touch only the channel, {@link
 * #subscribed} and {@link #failure}. The subscription is called only by the puller, so those calls
 * never overlap (§2.7 of Reactive Streams).
 */
final class Import extends Cursor implements Flow.Subscriber<Object> {
  private final Flow.Publisher<?> publisher;
  private final int prefetch;
  private final Channel<Object> buffer;
  private final Cursor elements;

  /** Holds null if the cursor was closed first. */
  private final Completer<Flow.@Nullable Subscription> subscribed = new Completer<>();

  private volatile @Nullable Throwable failure;
  private volatile boolean publisherEnded;
  private boolean begun;
  private Flow.@Nullable Subscription subscription;

  /** Room in the buffer that the publisher has not been told of. */
  private int unrequested;

  Import(Flow.Publisher<?> publisher, int prefetch) {
    this.publisher = publisher;
    this.prefetch = prefetch;
    this.unrequested = prefetch;
    this.buffer = Channel.bounded(prefetch);
    this.elements = new Sources.FromChannel(buffer);
  }

  @Override
  @Nullable Object pull() throws Exception {
    if (!begun) {
      begun = true;
      publisher.subscribe(this);
    }
    if (!subscribed.isSettled()) {
      return Signal.waitFor(subscribed);
    }
    if (subscription == null) {
      subscription = subscribed.block();
    }
    // Asks in batches, when half the buffer is free.
    if (unrequested > (prefetch - 1) / 2 && subscription != null && !publisherEnded) {
      subscription.request(unrequested);
      unrequested = 0;
    }
    Object next = elements.pull();
    if (!(next instanceof Signal)) {
      unrequested++;
    }
    Throwable cause = failure;
    return next == Signal.END && cause != null ? Async.fail(cause).block() : next;
  }

  @Override
  Async<?> release(@Nullable Throwable defect) {
    buffer.close();
    subscribed.succeed(null);
    return subscribed.flatMap(
        live -> live == null || publisherEnded ? Async.done() : Async.run(live::cancel));
  }

  @Override
  public void onSubscribe(Flow.Subscription offered) {
    if (!subscribed.succeed(requireNonNull(offered, "subscription"))) {
      offered.cancel(); // Too late, or a second one (§2.5).
    }
  }

  @Override
  public void onNext(Object item) {
    if (!buffer.trySend(requireNonNull(item, "item"))) {
      end(new IllegalStateException("the publisher sent more elements than were requested"));
    }
  }

  @Override
  public void onError(Throwable cause) {
    requireNonNull(cause, "cause");
    publisherEnded = true;
    end(cause);
  }

  @Override
  public void onComplete() {
    publisherEnded = true;
    end(null);
  }

  private void end(@Nullable Throwable cause) {
    if (!buffer.isClosed()) {
      failure = cause;
      buffer.close();
    }
    subscribed.succeed(null); // A publisher that skipped onSubscribe must not hang the stream.
  }
}
