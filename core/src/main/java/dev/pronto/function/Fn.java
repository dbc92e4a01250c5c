package dev.pronto.function;

import org.jspecify.annotations.Nullable;

/**
 * A function of one argument that may throw.
 *
 * @param <A> the argument
 * @param <B> the result
 */
@FunctionalInterface
public interface Fn<A extends @Nullable Object, B extends @Nullable Object> {
  /**
   * Applies the function.
   *
   * @param a the argument
   * @return the result
   * @throws Exception to fail the result that this function was given to
   */
  B apply(A a) throws Exception;
}
