package dev.pronto.stream;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One stage of one run of a stream. Pulling is a plain call, so settled steps never reach a driver.
 * A stage that must wait says so with a {@link Signal}, which travels down to whoever can wait: the
 * terminal, a reader, or a concurrent stage.
 *
 * <ul>
 *   <li>C1. Making a cursor runs no user code and acquires nothing.
 *   <li>C2. Calls never overlap, though they may come on different threads.
 *   <li>C3. A pull does a bounded amount of work, so that an endless stream can be cancelled.
 *   <li>C4. Its owner closes a cursor however the run ends, but only once any wait that the cursor
 *       signalled has ended or been cancelled and joined.
 * </ul>
 */
abstract class Cursor {
  /** How many tasks or streams a concurrent stage begins before it lets its puller have a turn. */
  static final int BURST = 64;

  private @Nullable Async<?> closing;

  /** Gives the next element or a {@link Signal}. What it throws is a defect, and ends the run. */
  abstract @Nullable Object pull() throws Exception;

  /** Stops this stage's work, then closes what it pulls from. Called once, by {@link #close}. */
  abstract Async<?> release(@Nullable Throwable defect);

  /**
   * Releases this stage, once, and beyond the reach of cancellation.
   *
   * @param defect what ended the run, if anything did: work that failed beside it is suppressed on
   *     it
   */
  final Async<?> close(@Nullable Throwable defect) {
    if (closing == null) {
      closing = release(defect).uncancelable();
    }
    return closing;
  }

  /** Waits for {@code first}, then cleans up whatever the outcome, and keeps both failures. */
  static <A extends @Nullable Object> Async<A> inTurn(Async<A> first, Callable<Async<?>> cleanup) {
    return Async.using(Async.done(), unused -> first, unused -> cleanup.call());
  }

  /** Opens a stream that the function of {@code operator} returned. */
  static Cursor open(AsyncStream<?, ?> stream, String operator) {
    return returned(stream, operator).open();
  }

  /** Checks what a user's function returned. */
  static <T> T returned(@Nullable T result, String operator) {
    return result != null
        ? result
        : requireNonNull(result, "the function given to " + operator + " returned null");
  }

  /** Cursors mix elements with signals; {@link AsyncStream} keeps the types straight. */
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  static <T extends @Nullable Object> T cast(@Nullable Object value) {
    return (T) value;
  }
}
