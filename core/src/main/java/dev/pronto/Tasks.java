package dev.pronto;

import dev.pronto.internal.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Waits on work that has already been started. If several handles have ended by the time a race
 * looks, the earliest-listed wins. An empty list to a race is an {@link IllegalArgumentException}.
 */
public final class Tasks {
  private Tasks() {}

  /**
   * Waits for every handle, and gives how each ended, in order. It never fails. Cancelling it
   * leaves the handles running.
   */
  public static <A extends @Nullable Object> Async<List<Outcome<A>>> joinAll(
      List<? extends Running<A>> handles) {
    List<Running<A>> all = Arguments.copyOf(handles, "handles");
    return Async.collectAll(forEachIndex(all, i -> all.get(i).outcome()));
  }

  /**
   * Gives the index of the first handle to end in any way. The rest run on, also if this is
   * cancelled.
   */
  public static Async<Integer> race(List<? extends Running<?>> handles) {
    List<Running<?>> all = Arguments.contestants(handles, "handles");
    return Async.firstOf(
        forEachIndex(all, i -> ((Run<?>) all.get(i)).afterEnd(() -> Async.succeed(i))));
  }

  /**
   * Gives the outcome of the first handle to end in any way, after cancelling the rest and waiting
   * for their cleanup. Cancelling it cancels and joins them all.
   */
  public static <A extends @Nullable Object> Async<Outcome<A>> raceFirst(
      List<? extends Running<A>> handles) {
    return raceOwned(handles, Race.Goal.OUTCOME);
  }

  /**
   * Gives the index of the first handle to succeed, or empty once all have ended otherwise. The
   * rest run on, also if this is cancelled.
   */
  public static Async<OptionalInt> any(List<? extends Running<?>> handles) {
    List<Running<?>> all = Arguments.contestants(handles, "handles");
    return Async.<OptionalInt>firstOf(forEachIndex(all, i -> indexIfSucceeds(all.get(i), i)))
        .orElse(() -> Async.succeed(OptionalInt.empty()));
  }

  /** The failure is not read: the caller has only an index, and may never look at the handle. */
  private static Async<OptionalInt> indexIfSucceeds(Running<?> handle, int index) {
    return ((Run<?>) handle)
        .afterEnd(
            () ->
                handle.state() == Running.State.SUCCEEDED
                    ? Async.succeed(OptionalInt.of(index))
                    : Carrier.of(Failure.CANCELLED));
  }

  /**
   * Gives what {@link Async#firstSuccessOf} does, after cancelling the rest and waiting for their
   * cleanup. Cancelling it cancels and joins them all.
   */
  public static <A extends @Nullable Object> Async<A> anyFirst(
      List<? extends Running<? extends A>> handles) {
    return raceOwned(handles, Race.Goal.VALUE);
  }

  private static <A extends @Nullable Object> Async<A> raceOwned(
      List<? extends Running<?>> handles, Race.Goal goal) {
    List<Running<?>> all = Arguments.contestants(handles, "handles");
    return Race.of(forEachIndex(all, i -> Owner.<@Nullable Object>of(all.get(i))), goal);
  }

  /**
   * Cancels handles now and waits for them, dropping their results. It fails with the first failure
   * of their cleanup, the others suppressed.
   */
  static Async<Void> stopAll(List<? extends Running<?>> handles) {
    AtomicReference<@Nullable Throwable> first = new AtomicReference<>();
    Consumer<Throwable> keep =
        failure -> {
          if (!first.compareAndSet(null, failure)
              && !Failures.suppress(Unchecked.present(first.get()), failure)) {
            Failures.report(failure, Schedulers.current());
          }
        };
    for (Running<?> handle : handles) {
      handle.cancel(keep);
    }
    return Async.collectAll(forEachIndex(handles, i -> dropResult((Run<?>) handles.get(i), keep)))
        .flatMap(
            ended -> {
              Throwable failure = first.get();
              return failure == null ? Async.done() : Async.<Void>fail(failure);
            });
  }

  private static Async<Void> dropResult(Run<?> run, Consumer<Throwable> keepCleanupFailure) {
    return run.afterEnd(
        () -> {
          if (run.result() instanceof Failure failure) {
            failure.observe();
            Failures riders = failure.takeRiders();
            if (riders != null) {
              riders.toList().forEach(keepCleanupFailure);
            }
          }
          return Async.done();
        });
  }

  private static <T> List<T> forEachIndex(List<?> handles, IntFunction<T> f) {
    List<T> made = new ArrayList<>(handles.size());
    for (int i = 0; i < handles.size(); i++) {
      made.add(f.apply(i));
    }
    return made;
  }
}
