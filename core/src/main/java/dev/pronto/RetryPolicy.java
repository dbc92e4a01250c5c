package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.function.Check;
import dev.pronto.internal.Failures;
import dev.pronto.internal.Nanos;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * When {@link Async#retry} tries again, and how long it waits first. A policy is immutable and may
 * be shared. An {@link Error} is never retried.
 */
public final class RetryPolicy {
  private static final int FOREVER = -1;

  private final int attempts;
  private final long firstNanos;
  private final long capNanos;
  private final double jitter;
  private final Check<? super Throwable> retryable;

  private RetryPolicy(
      int attempts,
      long firstNanos,
      long capNanos,
      double jitter,
      Check<? super Throwable> retryable) {
    this.attempts = attempts;
    this.firstNanos = firstNanos;
    this.capNanos = capNanos;
    this.jitter = jitter;
    this.retryable = retryable;
  }

  /** Makes at most {@code n} calls, the first included, with no delay between them. */
  public static RetryPolicy attempts(int n) {
    if (n < 1) {
      throw new IllegalArgumentException(
          "n, the number of attempts, must be at least 1 since it counts the first, but is " + n);
    }
    return new RetryPolicy(n, 0, 0, 0, failure -> true);
  }

  /** Tries until it succeeds or is cancelled. With no backoff, it yields between attempts. */
  public static RetryPolicy forever() {
    return new RetryPolicy(FOREVER, 0, 0, 0, failure -> true);
  }

  /** Waits {@code first} after the first failure, and twice as long each time up to {@code cap}. */
  public RetryPolicy backoff(Duration first, Duration cap) {
    if (requireNonNull(first, "first").isNegative()) {
      throw new IllegalArgumentException("first, the first delay, must not be negative");
    }
    if (requireNonNull(cap, "cap").compareTo(first) < 0) {
      throw new IllegalArgumentException("cap, the longest delay, must not be less than first");
    }
    return new RetryPolicy(attempts, Nanos.of(first), Nanos.of(cap), jitter, retryable);
  }

  /** Shortens each delay by a random part of it, of at most {@code fraction}. */
  public RetryPolicy jitter(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "fraction, the jitter, must be from 0 to 1, but is " + fraction);
    }
    return new RetryPolicy(attempts, firstNanos, capNanos, fraction, retryable);
  }

  /** Retries only the failures that pass {@code retryable}, which replaces any earlier test. */
  public RetryPolicy when(Check<? super Throwable> retryable) {
    requireNonNull(retryable, "retryable");
    return new RetryPolicy(attempts, firstNanos, capNanos, jitter, retryable);
  }

  <A extends @Nullable Object> Async<A> retry(Callable<? extends Async<? extends A>> attempt) {
    Progress progress = new Progress();
    // The loop's state is the result: the progress itself, until an attempt gives a value.
    return Loop.<@Nullable Object>iterate(
            progress,
            state -> state == progress,
            state -> Carrier.recover(Carrier.make(attempt), progress::afterFailure))
        .map(Unchecked::<A>cast);
  }

  /** How far one call of {@code retry} has got. */
  private final class Progress {
    private int attemptsLeft = attempts;
    private long delayNanos = firstNanos;

    Async<Progress> afterFailure(Throwable failure) throws Exception {
      boolean usedUp = attempts != FOREVER && --attemptsLeft == 0;
      return usedUp || !isRetryable(failure) ? Async.fail(failure) : pause().as(this);
    }

    private boolean isRetryable(Throwable failure) throws Exception {
      try {
        return !(failure instanceof Error) && retryable.test(failure);
      } catch (Throwable thrown) {
        Failures.suppress(thrown, failure);
        throw thrown;
      }
    }

    private Async<Void> pause() {
      long delay = delayNanos;
      if (delay == 0) {
        return attempts == FOREVER ? Async.yieldNow() : Async.done();
      }
      delayNanos = Math.min(Nanos.plus(delay, delay), capNanos);
      return Carrier.of(Pause.sleep(delay - (long) (jitter * Math.random() * (double) delay)));
    }
  }
}
