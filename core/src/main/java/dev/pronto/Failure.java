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

  private final @Nullable Throwable cause;
  private final @Nullable Unread unread;

  Failure(Throwable cause) {
    this(cause, null);
  }

  private Failure(@Nullable Throwable cause, @Nullable Unread unread) {
    this.cause = cause;
    this.unread = unread;
    publish(this);
  }

  /** Makes a failure that {@link #reportIfNeverRead} can watch. */
  static Failure watchable(Throwable cause, Scheduler scheduler) {
    return new Failure(cause, new Unread(cause, scheduler));
  }

  /** Returns a result as it looks to a consumer that has not been cancelled (rule 14). */
  static Object seenFromOutside(Object result) {
    return result == STOPPED ? CANCELLED : result;
  }

  /** Returns the cause, which counts as observing it. */
  Throwable cause() {
    if (unread != null) {
      unread.read = true;
    }
    // A new one each time, since whoever gets it may add suppressed failures.
    return cause != null ? cause : new CancellationException("The work was cancelled.");
  }

  /** Has the cause reported if this is garbage-collected before anyone asks for it (rule 19). */
  void reportIfNeverRead() {
    if (unread != null && !unread.read) {
      unread.scheduler.onCollected(this, unread);
    }
  }

  @Override
  String describe() {
    return cause == null ? "cancelled" : "failed: " + cause;
  }

  /** The report of a failure, kept apart so that it does not keep the failure alive. */
  private static final class Unread implements Runnable {
    final Throwable cause;
    final Scheduler scheduler;
    volatile boolean read;

    Unread(Throwable cause, Scheduler scheduler) {
      this.cause = cause;
      this.scheduler = scheduler;
    }

    @Override
    public void run() {
      if (!read) {
        Failures.report(cause, scheduler);
      }
    }
  }
}
