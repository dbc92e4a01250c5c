package dev.pronto;

import org.jspecify.annotations.Nullable;

/**
 * How a {@link Running} ended.
 *
 * @param <A> the value
 */
public sealed interface Outcome<A extends @Nullable Object> {
  /** It ended with a value, which may be null. */
  record Succeeded<A extends @Nullable Object>(A value) implements Outcome<A> {}

  /** It ended with a failure. */
  record Failed<A extends @Nullable Object>(Throwable cause) implements Outcome<A> {}

  /** It was cancelled before it could finish. */
  record Cancelled<A extends @Nullable Object>() implements Outcome<A> {}
}
