package dev.pronto.runtime;

import dev.pronto.Async;
import dev.pronto.Resumable;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a suspended {@code Async.async} block. Each block has a generated subclass
 * with a field for every value it needs after an {@code await}.
 *
 * <p>A rewritten block takes its frame as a last argument, null until it first suspends. It returns
 * its value, its frame if it suspended, or the result of {@link #thrown}.
 *
 * <p>A block is <em>unwinding</em> from the moment one of its awaits is cancelled. From then on it
 * runs only {@code finally} clauses and closes resources.
 */
public abstract class Frame extends Resumable {
  private int resumePoint;

  /** Null unless the block is unwinding. Cleanup failures are suppressed on it. */
  private @Nullable Unwind unwind;

  /** Makes the frame of a block that is about to suspend for the first time. */
  protected Frame() {}

  /** Returns null if {@code awaited} has settled, else a token for {@link #suspendAt}. */
  public static @Nullable Object pending(Async<?> awaited) {
    return pendingOf(awaited);
  }

  /** Returns the value of {@code settled}, or throws its failure. */
  public static @Nullable Object value(Async<?> settled) {
    return valueOf(settled);
  }

  /** Turns what a block returned to its caller into the result of {@code Async.async}. */
  public static Async<?> result(@Nullable Object returned) {
    return toAsync(returned);
  }

  /** Gives what a block must return after {@code thrown} escaped its body. */
  public static Object thrown(Throwable thrown, @Nullable Frame frame) {
    if (frame == null || frame.unwind == null) {
      return failed(thrown);
    }
    frame.unwind.keep(thrown);
    return frame.stopped(frame.unwind.getSuppressed());
  }

  /** Begins a {@code catch} clause, which an unwinding block skips. */
  public static void enterCatch(Throwable caught, @Nullable Frame frame) throws Throwable {
    if (frame != null && frame.unwind != null) {
      throw frame.unwind.keep(caught);
    }
  }

  /**
   * Begins a {@code finally} clause that encloses another. Should both fail while unwinding, this
   * keeps the inner one's failure from being replaced.
   *
   * @return what the clause must rethrow
   */
  public static Throwable enterFinally(Throwable caught, @Nullable Frame frame) {
    return frame == null || frame.unwind == null ? caught : frame.unwind.keep(caught);
  }

  /** Precedes a jump or return out of a {@code finally} clause, which cannot end unwinding. */
  public static void leaveFinally(@Nullable Frame frame) throws Throwable {
    if (frame != null && frame.unwind != null) {
      throw frame.unwind;
    }
  }

  /**
   * Suspends on the value that {@code token} stands for.
   *
   * @param resumePoint the number of the await: negative inside a {@code finally} clause, where it
   *     is not cancelled, and otherwise positive
   */
  protected final void suspendAt(Object token, int resumePoint) {
    this.resumePoint = resumePoint;
    suspend(token, resumePoint < 0);
  }

  /** Returns the number of the await at which the block last suspended. */
  public final int resumePoint() {
    return resumePoint;
  }

  /** Returns the value the block waited for, throws its failure, or begins to unwind. */
  public final @Nullable Object awaited() throws Throwable {
    if (!wasStopped()) {
      return resumedValue();
    }
    if (unwind == null) {
      unwind = new Unwind();
    }
    throw unwind;
  }

  /** Thrown through a cancelled block. No code that the user wrote ever sees it. */
  private static final class Unwind extends Throwable {
    private static final long serialVersionUID = 1L;

    Unwind() {
      super("the block was cancelled", null, true, false);
    }

    @SuppressWarnings("ReferenceEquality")
    Unwind keep(Throwable inFlight) {
      if (inFlight != this) {
        addSuppressed(inFlight);
      }
      return this;
    }
  }
}
