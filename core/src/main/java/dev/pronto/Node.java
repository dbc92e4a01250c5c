package dev.pronto;

import org.jspecify.annotations.Nullable;

/**
 * A result that may not be there yet. A node is a {@link Work}, which one driver owns and runs; a
 * {@link Promise}, which any thread settles; a {@link Checkpoint}; or a {@link Failure}.
 *
 * <p>Inside the core a <em>result</em> is one non-null object: a {@code Failure}, {@link #NULL} for
 * a null value, or the value itself. Users never hold the first two, so no value is mistaken for
 * one. A Java null in a result's place means "pending".
 */
abstract class Node {
  /** The result that stands for a null value. */
  static final Object NULL = new Object();

  /** In place of a result: this work has handed over to the one above it. */
  static final Object FORWARDED = new Object();

  private volatile @Nullable Object result;

  /** Returns the result, or null while it is pending. Any thread may call it. */
  final @Nullable Object result() {
    Object seen = result;
    return seen == FORWARDED ? ((Node) ((Work) this).standIn()).result : seen;
  }

  final boolean isForwarded() {
    return result == FORWARDED;
  }

  /** Sets the result. The caller has the sole right to. */
  final void publish(Object settled) {
    result = settled;
  }

  /**
   * Lets a strand wait on this pending node, or stop waiting if it has been cancelled. It is called
   * again after every wake, spurious or not. Never called on a {@link Work}, which is entered.
   *
   * @return the result of the wait, or null to suspend
   */
  @Nullable Object await(Strand strand) {
    return result();
  }

  /** Whether cancelling a consumer of this node can have no effect on anything. */
  boolean ignoresCancellation() {
    return false;
  }

  /** Says in a few words what a consumer of this pending node is waiting on. */
  String describe() {
    return "work that has not been driven";
  }

  static Object encode(@Nullable Object value) {
    return value == null ? NULL : value;
  }

  /** Returns the value of a result that is not a failure. */
  static @Nullable Object decode(Object result) {
    return result == NULL ? null : result;
  }

  /** Returns the value of a result, or throws its failure as it is, checked or not. */
  static @Nullable Object valueOrThrow(Object result) {
    if (result instanceof Failure failure) {
      throw Unchecked.<RuntimeException>rethrow(failure.cause());
    }
    return decode(result);
  }

  /** Prints a result without looking into a nested {@link Async}, which may be of any depth. */
  static String print(@Nullable Object result) {
    if (result == null) {
      return "pending";
    }
    if (result instanceof Failure failure) {
      return failure.describe();
    }
    return result instanceof Async<?> ? "an Async" : String.valueOf(decode(result));
  }
}
