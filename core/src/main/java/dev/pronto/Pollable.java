package dev.pronto;

import dev.pronto.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * A source that has to be asked whether its result is there. For one that calls back, {@link
 * Async#promise} is simpler.
 *
 * <p>Nothing is polled until something drives this value. Like any {@link Async} it has one result,
 * which all its consumers share. Calls to {@link #poll} and {@link #cancel} never overlap, each
 * sees what the one before it did, and none follows a result, a replacement or a cancellation.
 *
 * @param <A> the value
 */
public abstract non-sealed class Pollable<A extends @Nullable Object> extends Work
    implements Async<A> {
  private @Nullable Waker waker;

  /** Makes a source that has not been polled. */
  protected Pollable() {}

  /**
   * Looks for the result, without blocking. Called by a driver, never by the consumer. A throw
   * fails this value.
   *
   * @param onComplete asks for another poll. It is the same object at each call, and may be run
   *     from any thread, at any time and any number of times.
   * @return {@code this} to wait for {@code onComplete}; a settled value as the result; or any
   *     other pending value, which takes this one's place and is driven at once
   */
  public abstract Async<A> poll(Runnable onComplete);

  /**
   * Stops the work behind this source, without blocking. Called once, when its last active consumer
   * is cancelled before it has a result, even if it was never polled. A throw is a cleanup failure.
   */
  public void cancel() {}

  @Override
  final @Nullable Object proceed(Strand strand, @Nullable Object input) {
    if (strand.isCancelled()) {
      closeWaker();
      try {
        cancel();
      } catch (Throwable thrown) {
        strand.keep(new Failures(thrown));
      }
      return Failure.STOPPED;
    }
    if (waker == null) {
      waker = new Waker(strand);
    } else if (!waker.take(strand)) {
      return null;
    }
    Async<A> next;
    try {
      next = poll(waker);
    } catch (Throwable thrown) {
      next = Async.fail(thrown);
    }
    if (next == this) {
      return null;
    }
    closeWaker();
    return handOver(strand, next);
  }

  @Override
  String describe() {
    return "a Pollable, " + getClass().getName();
  }

  private void closeWaker() {
    if (waker != null) {
      waker.close();
      waker = null;
    }
  }
}
