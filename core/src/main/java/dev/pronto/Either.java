package dev.pronto;

import org.jspecify.annotations.Nullable;

/**
 * One of two values. Where one of them is an error, that is the left.
 *
 * @param <L> the left value
 * @param <R> the right value
 */
public sealed interface Either<L extends @Nullable Object, R extends @Nullable Object> {
  /** The left value. */
  record Left<L extends @Nullable Object, R extends @Nullable Object>(L value)
      implements Either<L, R> {}

  /** The right value. */
  record Right<L extends @Nullable Object, R extends @Nullable Object>(R value)
      implements Either<L, R> {}
}
