package dev.pronto;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Work that has been started. It goes on whether or not anyone waits for it, and any number of
 * consumers may share it.
 *
 * <p><b>Cancellation.</b> Only this handle cancels the work: a consumer that is cancelled or times
 * out just leaves. Once cancelled work has cleaned up, its consumers see an ordinary failure,
 * {@link java.util.concurrent.CancellationException}.
 *
 * <p>If it fails and is garbage-collected before anyone has seen the failure, that is reported to
 * its scheduler.
 *
 * @param <A> the value
 */
public sealed interface Running<A extends @Nullable Object> extends Async<A>, Cancelable
    permits Run {
  /** How far a run has got. */
  enum State {
    /** It has not ended; it may be cleaning up after a cancellation. */
    RUNNING,
    /** It ended with a value. */
    SUCCEEDED,
    /** It ended with a failure. */
    FAILED,
    /** It was cancelled, and its cleanup is over. */
    CANCELLED
  }

  /**
   * Asks the work to stop, and returns at once. The request takes effect later, on the run's
   * scheduler, at the first wait that has not completed; work that finishes before then has
   * finished. No thread is interrupted. A failure of the cleanup is reported to the scheduler.
   */
  @Override
  void cancel();

  /**
   * Cancels as {@link #cancel()} does, and sends a failure of the cleanup to {@code
   * onCleanupFailure}. That is called at most once, before this handle settles, with any later
   * failures suppressed on the first. If several are given, the first is used.
   */
  void cancel(Consumer<? super Throwable> onCleanupFailure);

  /** Cancels now, and returns a value that succeeds once this handle has settled in any way. */
  Async<Void> cancelAndJoin();

  /**
   * Returns a value that succeeds with how this work ended. Cancelling it leaves the work alone.
   */
  Async<Outcome<A>> outcome();

  /** Returns how far the work has got, without waiting or observing a failure. */
  State state();

  /**
   * Calls {@code listener} on the thread that settles this handle, or now if it has settled. It is
   * for bridges to other libraries: it must not block, cannot be removed, and counts as observing a
   * failure. What it throws is reported.
   */
  void onSettled(Consumer<? super Outcome<A>> listener);
}
