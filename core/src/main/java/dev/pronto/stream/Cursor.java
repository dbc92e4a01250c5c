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

  /** Stops this stage's work, then closes what it pulls from. Called once. */
  abstract Async<?> release();

  /** Releases this stage, once, and beyond the reach of cancellation. */
  final Async<?> close() {
    if (closing == null) {
      closing = release().uncancelable();
    }
    return closing;
  }

  /** Waits for one cleanup, then runs the next whatever the outcome, and keeps both failures. */
  static Async<?> inTurn(Async<?> first, Callable<Async<?>> second) {
    return Async.using(Async.done(), unused -> first, unused -> second.call());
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
