package dev.pronto.internal;

import java.time.Duration;

/** Time as a count of nanoseconds that stops at zero and at 292 years instead of overflowing. */
public final class Nanos {
  private static final long PER_SECOND = 1_000_000_000L;

  private Nanos() {}

  /** Returns the length of {@code duration}. */
  public static long of(Duration duration) {
    long seconds = duration.getSeconds();
    if (seconds < 0) {
      return 0;
    }
    return seconds >= Long.MAX_VALUE / PER_SECOND
        ? Long.MAX_VALUE
        : seconds * PER_SECOND + duration.getNano();
  }

  /** Returns the sum of two counts. */
  public static long plus(long a, long b) {
    long sum = a + b;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }
}
