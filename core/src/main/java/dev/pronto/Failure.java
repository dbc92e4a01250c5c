package dev.pronto;

import dev.pronto.internal.Failures;
import dev.pronto.spi.Scheduler;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A result that is not a value. It is also a settled node, which is how a carrier holds one. */
final class Failure extends Node {
  /** The result of cancelled work, as that work sees it: only finalizers react to it. */
  static final Failure STOPPED = new Failure(null, null);

  /** The result of cancelled work, as others see it: an ordinary failure that wins no race. */
  static final Failure CANCELLED = new Failure(null, null);

  private @Nullable Throwable cause;
  private @Nullable Unread unread;

  Failure(Throwable cause) {
    this(cause, null);
  }

  private Failure(@Nullable Throwable cause, @Nullable Unread unread) {
    this.cause = cause;
    this.unread = unread;
    publish(this);
  }

  /** Returns a copy, to take this one's place, that {@link #reportIfNeverRead} can watch. */
  Failure watchable(Scheduler scheduler) {
    Throwable thrown = cause();
    return new Failure(thrown, new Unread(thrown, scheduler));
  }

  /** Makes the caller answer for the cleanup failures on this, unless another consumer does. */
  @Nullable Failures takeRiders() {
    return cause == null ? null : Riders.takeFrom(cause);
  }

  /** Returns a result as it looks to a consumer that has not been cancelled (rule 14). */
  static Object seenFromOutside(Object result) {
    return result == STOPPED ? CANCELLED : result;
  }

  boolean isCancellation() {
    return cause == null || cause instanceof CancellationException;
  }

  /** Notes that someone has dealt with this, so that it is not reported when it is collected. */
  void observe() {
    if (unread != null) {
      unread.cause = null;
    }
  }

  /** Returns the cause, which counts as observing it. */
  Throwable cause() {
    observe();
    // A new one each time, since whoever gets it may add suppressed failures.
    return cause != null ? cause : new CancellationException("The work was cancelled.");
  }

  /** Has the cause reported if this is garbage-collected before anyone asks for it (rule 19). */
  void reportIfNeverRead() {
    if (unread != null && unread.cause != null) {
      unread.scheduler.onCollected(this, Unchecked.present(cause), unread);
    }
  }

  @Override
  String describe() {
    return cause == null ? "cancelled" : "failed: " + cause;
  }

  /** The report of a failure, kept apart so that it does not keep the failure alive. */
  private static final class Unread implements Runnable {
    final Scheduler scheduler;

    /** Null once read, since the cause may lead back to the failure. */
    volatile @Nullable Throwable cause;

    Unread(Throwable cause, Scheduler scheduler) {
      this.cause = cause;
      this.scheduler = scheduler;
    }

    @Override
    public void run() {
      Throwable unseen = cause;
      if (unseen != null) {
        Failures.report(unseen, scheduler);
      }
    }
  }
}
