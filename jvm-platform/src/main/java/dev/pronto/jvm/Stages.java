package dev.pronto.jvm;

import dev.pronto.Async;
import dev.pronto.Completer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Imports completion stages. */
final class Stages {
  /** A CompletableFuture in name only: it refuses every method that a stage does not have. */
  private static final Class<?> MINIMAL_STAGE = CompletableFuture.completedStage(0).getClass();

  private Stages() {}

  static <A extends @Nullable Object> Async<A> borrow(CompletionStage<? extends A> stage) {
    CompletableFuture<? extends A> future = asFuture(stage);
    if (future != null) {
      if (hasValue(future)) {
        return Async.succeed(future.join());
      }
      // A stage with no callback has not been imported before: spare it the look-up.
      if (future.getNumberOfDependents() == 0) {
        return new Listener<A>().listenTo(stage);
      }
    }
    return SharedImports.<A>of(stage, () -> new Listener<A>().listenTo(stage));
  }

  static <A extends @Nullable Object> Async<A> own(CompletionStage<? extends A> stage) {
    CompletableFuture<? extends A> future = asFuture(stage);
    if (future != null && hasValue(future)) {
      return Async.succeed(future.join());
    }
    Listener<A> listener = new Listener<>();
    listener.result.whenCancelRequested(() -> listener.abort(stage));
    return listener.listenTo(stage);
  }

  /** Strips the wrappers that futures put around a failure. */
  static Throwable unwrap(Throwable failure) {
    while (failure instanceof CompletionException || failure instanceof ExecutionException) {
      Throwable cause = failure.getCause();
      if (cause == null) {
        break;
      }
      failure = cause;
    }
    return failure;
  }

  private static <A extends @Nullable Object> @Nullable CompletableFuture<A> asFuture(
      CompletionStage<A> stage) {
    return stage instanceof CompletableFuture<A> future && stage.getClass() != MINIMAL_STAGE
        ? future
        : null;
  }

  private static boolean hasValue(CompletableFuture<?> future) {
    return future.isDone() && !future.isCompletedExceptionally();
  }

  /** The callback on a stage, which copies its result into a completer. */
  private static final class Listener<A extends @Nullable Object>
      implements BiFunction<A, @Nullable Throwable, @Nullable Void> {
    final Completer<A> result = new Completer<>();

    /** Once set, a failure is taken for the stage's way of saying that it stopped. */
    private volatile boolean aborted;

    Async<A> listenTo(CompletionStage<? extends A> stage) {
      // Unlike whenComplete, handle builds no CompletionException for the stage that it returns.
      var unused = stage.handle(this);
      return result;
    }

    @Override
    public @Nullable Void apply(A value, @Nullable Throwable failure) {
      if (failure == null) {
        result.succeed(value);
      } else if (!aborted) {
        result.fail(unwrap(failure));
      }
      return null;
    }

    void abort(CompletionStage<? extends A> stage) {
      aborted = true;
      try {
        CompletableFuture<? extends A> future = stage.toCompletableFuture();
        future.cancel(true);
        // The stage may have won the race, on a thread that has yet to call this listener.
        if (hasValue(future)) {
          result.succeed(future.join());
        }
      } finally {
        result.fail(new CancellationException());
      }
    }
  }
}
