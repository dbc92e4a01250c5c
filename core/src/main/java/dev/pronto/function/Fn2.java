package dev.pronto.function;

import org.jspecify.annotations.Nullable;

/**
 * A function of two arguments that may throw.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <C> the result
 */
@FunctionalInterface
public interface Fn2<
    A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> {
  /**
   * Applies the function.
   *
   * @param a the first argument
   * @param b the second argument
   * @return the result
   * @throws Exception to fail the result that this function was given to
   */
  C apply(A a, B b) throws Exception;
}
