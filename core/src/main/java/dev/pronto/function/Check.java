package dev.pronto.function;

import org.jspecify.annotations.Nullable;

/**
 * A predicate that may throw.
 *
 * @param <A> the value tested
 */
@FunctionalInterface
public interface Check<A extends @Nullable Object> {
  /**
   * Tests a value.
   *
   * @param a the value
   * @return whether it passes
   * @throws Exception to fail the result that this function was given to
   */
  boolean test(A a) throws Exception;
}
