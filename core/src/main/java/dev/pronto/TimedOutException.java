package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.internal.Nanos;
import java.time.Duration;

/**
 * The failure of a {@link Async#timeout} whose limit elapsed. It has no stack trace, which would
 * show only the driver.
 */
public final class TimedOutException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The limit that elapsed. */
  private final Duration limit;

  /** Makes the failure for a limit. */
  public TimedOutException(Duration limit) {
    super(null, null, true, false);
    this.limit = requireNonNull(limit, "limit");
  }

  /** Returns the limit that elapsed. */
  public Duration limit() {
    return limit;
  }

  @Override
  public String getMessage() {
    return "Timed out after " + Nanos.of(limit) / 1_000_000 + " ms";
  }
}
