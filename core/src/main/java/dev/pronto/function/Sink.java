package dev.pronto.function;

import org.jspecify.annotations.Nullable;

/**
 * A consumer that may throw.
 *
 * @param <A> the value taken
 */
@FunctionalInterface
public interface Sink<A extends @Nullable Object> {
  /**
   * Takes a value.
   *
   * @param a the value
   * @throws Exception to fail the result that this function was given to
   */
  void accept(A a) throws Exception;
}
