package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.internal.Failures;
import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A started value: the handle, and the driver that runs it on a scheduler. */
sealed class Run<A extends @Nullable Object> extends Driver implements Running<A> permits BodyRun {
  /** How far {@link #toString} looks into nested groups. */
  private static final int LEVELS_DESCRIBED = 4;

  /** Whether no one holds the handle, so that a failure is reported at once. */
  private boolean forgotten;

  Run(Scheduler scheduler, @Nullable Node awaited, boolean forgotten) {
    super(scheduler, awaited);
    this.forgotten = forgotten;
  }

  static <A extends @Nullable Object> Run<A> start(
      Async<? extends A> work, Scheduler scheduler, boolean forgotten) {
    Object result = Carrier.resultOf(work);
    if (result != null) {
      Run<A> run = new Run<>(scheduler, null, forgotten);
      if (result instanceof Failure) {
        run.settle(Failure.seenFromOutside(result));
      } else {
        run.publish(result); // No one else has seen it, and no one waits on what has a result.
      }
      return run;
    }
    Run<A> run = new Run<>(scheduler.withCallerContext(), Carrier.nodeOf(work), forgotten);
    run.scheduler.runStarted(run);
    if (!run.prime()) {
      run.runNext(run);
    }
    run.release();
    return run;
  }

  /**
   * Starts work that no one else could clean up. If the scheduler cannot, as when capturing the
   * caller's context fails, the work is cancelled on the platform's own and the run fails, as after
   * a rejection.
   */
  static <A extends @Nullable Object> Run<A> startOrFail(
      Async<? extends A> work, Scheduler scheduler, boolean forgotten) {
    try {
      return start(work, scheduler, forgotten);
    } catch (Throwable refused) {
      return start(Async.fail(refused).andThen(work), Platform.active().scheduler(), forgotten);
    }
  }

  @Override
  final void end(Object result) {
    Throwable rejection = rejection();
    if (result == Failure.STOPPED && rejection != null) {
      result = new Failure(rejection);
    }
    Failures failures = takeCleanupFailures();
    if (failures != null) {
      result =
          Cleanup.deliver(result, failures, f -> f.reportTo(agenda().cancelReporter, scheduler));
    }
    scheduler.runEnded(this);
    settle(result);
  }

  /** Gives the handle its result, and sees to it that a failure is not lost. */
  private void settle(Object result) {
    if (!(result instanceof Failure failure) || failure == Failure.STOPPED) {
      complete(result);
    } else if (forgotten) {
      Failures.report(failure.cause(), scheduler);
    } else {
      Failure watched = failure.watchable(scheduler);
      if (complete(watched)) {
        watched.reportIfNeverRead();
      }
    }
  }

  @Override
  public void cancel() {
    if (result() == null) {
      post(this::requestCancel);
    }
  }

  @Override
  public void cancel(Consumer<? super Throwable> onCleanupFailure) {
    requireNonNull(onCleanupFailure, "onCleanupFailure");
    if (result() == null) {
      post(
          () -> {
            if (agenda().cancelReporter == null) {
              agenda().cancelReporter = onCleanupFailure;
            }
            requestCancel();
          });
    }
  }

  @Override
  public final Async<Void> cancelAndJoin() {
    cancel();
    return Carrier.fold(this, result -> null);
  }

  @Override
  public final Async<Outcome<A>> outcome() {
    return Carrier.fold(this, Run::outcomeOf);
  }

  @Override
  public final void onSettled(Consumer<? super Outcome<A>> listener) {
    requireNonNull(listener, "listener");
    whenSettled(
        () -> {
          try {
            listener.accept(outcomeOf(awaitResult()));
          } catch (Throwable thrown) {
            Failures.report(thrown, scheduler);
          }
        });
  }

  /** Calls {@code waiter}, which must not throw, on the settling thread or at once. */
  final void whenSettled(Waiter waiter) {
    if (result() != null || add(waiter) == Standing.ABSENT) {
      waiter.wake();
    }
  }

  static <A extends @Nullable Object> Outcome<A> outcomeOf(Object result) {
    if (result instanceof Failure failure) {
      return Failure.seenFromOutside(failure) == Failure.CANCELLED
          ? new Outcome.Cancelled<>()
          : new Outcome.Failed<>(failure.cause());
    }
    return new Outcome.Succeeded<>(Unchecked.<A>cast(decode(result)));
  }

  @Override
  public final State state() {
    Object result = result();
    if (result instanceof Failure) {
      return result == Failure.STOPPED ? State.CANCELLED : State.FAILED;
    }
    return result == null ? State.RUNNING : State.SUCCEEDED;
  }

  @Override
  final boolean ignoresCancellation() {
    return true;
  }

  @Override
  final String describe() {
    return "another run";
  }

  @Override
  public final String toString() {
    Object result = result();
    return "Running("
        + (result == null ? "waiting on " + describeWait(LEVELS_DESCRIBED) : print(result))
        + ")";
  }
}
