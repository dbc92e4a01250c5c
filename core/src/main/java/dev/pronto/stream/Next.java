package dev.pronto.stream;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link StreamReader} found: an element, the end, or the stream's typed error.
 *
 * @param <E> the type of the stream's typed error
 * @param <A> the type of its elements
 */
public sealed interface Next<E extends @Nullable Object, A extends @Nullable Object> {
  /** An element. */
  record Item<E extends @Nullable Object, A extends @Nullable Object>(A value)
      implements Next<E, A> {}

  /** The stream ended without an error. */
  record End<E extends @Nullable Object, A extends @Nullable Object>() implements Next<E, A> {}

  /** The stream ended with a typed error. */
  record Failed<E extends @Nullable Object, A extends @Nullable Object>(E error)
      implements Next<E, A> {}
}
