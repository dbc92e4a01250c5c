package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of a suspended {@link Async#async} block. Only {@code dev.pronto.runtime}
 * extends it: it is not for applications, and may change.
 *
 * <p>A rewritten block returns a plain value, its own frame to suspend, or a marker from {@link
 * #failed} or {@link #stopped}.
 */
public abstract class Resumable extends Work {
  /** The result of the await that is being resumed. */
  private @Nullable Object resumed;

  private boolean unwinding;
  private @Nullable Failures cleanupFailures;

  /** Makes a frame that has not suspended. */
  protected Resumable() {}

  /**
   * Tests the operand of an await.
   *
   * @param async the operand
   * @return null if it has settled, or else a token for {@link #suspend}
   */
  protected static @Nullable Object pendingOf(Async<?> async) {
    if (async == null) {
      throw new NullPointerException("await() was called on null where an Async is due.");
    }
    Node node = Carrier.nodeOf(async);
    return node == null || node.result() != null ? null : node;
  }

  /**
   * Unwraps the operand of an await.
   *
   * @param async an operand that has settled
   * @return its value; its failure is thrown
   */
  protected static @Nullable Object valueOf(Async<?> async) {
    Node node = Carrier.nodeOf(async);
    return node == null ? Carrier.valueOf(async) : valueOrThrow(present(node.result()));
  }

  /**
   * Marks a throw that left the block.
   *
   * @param cause what was thrown
   * @return a marker for the block to return
   */
  protected static Object failed(Throwable cause) {
    return new Failure(cause);
  }

  /**
   * Wraps what a block returned when it was first called.
   *
   * @param returned a value, a frame or a marker
   * @param <A> the block's value
   * @return the block's result
   */
  protected static <A extends @Nullable Object> Async<A> toAsync(@Nullable Object returned) {
    Node node =
        returned instanceof Resumable || returned instanceof Failure ? (Node) returned : null;
    return Carrier.of(node == null ? returned : null, node);
  }

  /**
   * Records what this frame waits on. The block then returns the frame.
   *
   * @param token from {@link #pendingOf}
   * @param shielded whether the await is in a {@code finally}, where a cancellation waits for it
   */
  protected final void suspend(Object token, boolean shielded) {
    source = shielded ? new Shield(Carrier.of((Node) token)) : (Node) token;
  }

  /**
   * Continues the block after its await. Called by the driver.
   *
   * @return a value, this frame or a marker
   */
  protected abstract @Nullable Object resume();

  /**
   * Tells the block to unwind.
   *
   * @return whether the await being resumed was cancelled
   */
  protected final boolean wasStopped() {
    return resumed == Failure.STOPPED;
  }

  /**
   * Unwraps the await being resumed.
   *
   * @return its value; its failure is thrown
   */
  protected final @Nullable Object resumedValue() {
    return valueOrThrow(present(resumed));
  }

  /**
   * Marks the end of a cancelled block.
   *
   * @param failures what its cleanup threw
   * @return a marker for the block to return
   */
  protected final Object stopped(Throwable... failures) {
    for (Throwable failure : failures) {
      cleanupFailures = Failures.concat(cleanupFailures, new Failures(failure));
    }
    return Failure.STOPPED;
  }

  static IllegalStateException notRewritten(String call) {
    return new IllegalStateException(
        call
            + " was compiled without Pronto's compiler plugin. Put dev.pronto:pronto-await on"
            + " javac's annotation-processor path (annotationProcessorPaths in Maven) and rebuild."
            + " With the Eclipse compiler, run that jar on the classes folder after compiling.");
  }

  @Override
  final @Nullable Object proceed(Strand strand, @Nullable Object input) {
    resumed = input;
    unwinding |= input == Failure.STOPPED;
    Object returned = resume();
    resumed = null;
    if (returned == this) {
      Node next = present(source);
      source = null;
      return strand.waitOn(next);
    }
    if (!unwinding) {
      return encode(returned);
    }
    strand.keep(cleanupFailures);
    cleanupFailures = null;
    return Failure.STOPPED;
  }
}
