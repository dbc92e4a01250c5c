package dev.pronto.jvm;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.Outcome;
import dev.pronto.Running;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Bridges between {@link Async} and the JDK's futures and blocking code.
 *
 * <p>On the way in, {@code CompletionException} and {@code ExecutionException} are unwrapped, so a
 * failure is the exception that was thrown, and a cancelled future is a failure with {@link
 * CancellationException}. A source that has already settled crosses in either direction without a
 * task or a thread.
 */
public final class JvmAsync {
  private JvmAsync() {}

  /**
   * Borrows a stage that others may also be waiting for. Functions applied to the result run on
   * whatever drives it, never on the thread that completes the stage.
   *
   * <p><b>Cancellation</b> never reaches the stage. The waiter leaves, and the result can be waited
   * for again. Importing one long-lived stage over and over does not pile up callbacks on it.
   */
  public static <A extends @Nullable Object> Async<A> fromCompletionStage(
      CompletionStage<? extends A> stage) {
    return Stages.borrow(requireNonNull(stage, "stage"));
  }

  /**
   * Takes over a stage that nobody else needs, such as the one from {@code HttpClient.sendAsync}.
   *
   * <p><b>Cancellation</b> calls {@code stage.toCompletableFuture().cancel(true)}, and does not
   * wait for a stage that ignores it. If the stage has a value by then, the value is delivered.
   */
  public static <A extends @Nullable Object> Async<A> fromOwnedStage(
      CompletionStage<? extends A> stage) {
    return Stages.own(requireNonNull(stage, "stage"));
  }

  /**
   * Borrows any future, without blocking a thread on it.
   *
   * <p>A future that is not also a {@link CompletionStage} has no callback, so one shared daemon
   * thread polls its {@code isDone} until that is true or the result is no longer wanted. The
   * result is late by about an eighth of the time waited, and at most by 50 ms. Where that matters,
   * use {@code blocking(future::get)}.
   *
   * <p><b>Cancellation</b> never reaches the future. The waiter leaves, and the result can be
   * waited for again.
   */
  @SuppressWarnings("unchecked") // A future that is a stage has one result, so one result type.
  public static <A extends @Nullable Object> Async<A> fromFuture(Future<? extends A> future) {
    return requireNonNull(future, "future") instanceof CompletionStage<?> stage
        ? Stages.borrow((CompletionStage<? extends A>) stage)
        : FutureWatch.borrow(future);
  }

  /**
   * Starts {@code async}, as {@link Async#start()} does, and returns a future of its result. The
   * future fails with the original exception, and is cancelled if the work is.
   *
   * <p><b>Cancellation.</b> Cancelling the future, or completing it in any other way (by {@code
   * orTimeout}, say), cancels the work. The future does not wait for the work's cleanup. As ever,
   * cancellation stops at a {@link Running}, and cancelling a future derived from this one does not
   * reach this one.
   */
  public static <A extends @Nullable Object> CompletableFuture<A> toCompletableFuture(
      Async<? extends A> async) {
    if (requireNonNull(async, "async").isSettled()) {
      try {
        return CompletableFuture.completedFuture(async.block());
      } catch (Throwable failure) {
        return CompletableFuture.failedFuture(failure);
      }
    }
    CompletableFuture<A> future = new CompletableFuture<>();
    Running<? extends A> work = async.start();
    var unused =
        future.handle(
            (value, failure) -> {
              work.cancel();
              return null;
            });
    work.onSettled(outcome -> complete(future, outcome));
    return future;
  }

  /**
   * Starts blocking code now, on the current scheduler's blocking executor and in the caller's
   * context.
   *
   * <p><b>Cancellation</b> interrupts the body and waits for it to end; a body that has not begun
   * never does. If it returns anyway, its value is delivered. If it throws anything but a sign of
   * the interrupt, that counts as a cleanup failure. The interrupt never outlives the body.
   */
  public static <A extends @Nullable Object> Async<A> blocking(Callable<? extends A> body) {
    return BlockingCall.start(requireNonNull(body, "body"));
  }

  private static <A extends @Nullable Object> void complete(
      CompletableFuture<A> future, Outcome<? extends A> outcome) {
    if (outcome instanceof Outcome.Succeeded<? extends A> succeeded) {
      future.complete(succeeded.value());
    } else if (outcome instanceof Outcome.Failed<? extends A> failed) {
      Throwable cause = failed.cause();
      if (!future.completeExceptionally(cause) && !(cause instanceof CancellationException)) {
        Async.fail(cause).startAndForget(); // The future's holder will never see it: report it.
      }
    } else {
      future.cancel(false);
    }
  }
}
