package dev.pronto.stream;

import org.jspecify.annotations.Nullable;

/** Carries a typed error that is not a Throwable to a subscriber's {@code onError}. */
public final class StreamFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Object error;

  StreamFailedException(@Nullable Object error) {
    super("the stream ended with the typed error " + error);
    this.error = error;
  }

  /** The stream's typed error. */
  public @Nullable Object error() {
    return error;
  }
}
