package dev.pronto;

import dev.pronto.internal.Failures;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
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
    return Gather.of(replaceEach(Arguments.toArray(handles, "handles"), Run::outcome))
        .map(Gather::<Outcome<A>>asList);
  }

  /**
   * Gives the index of the first handle to end in any way. The rest run on, also if this is
   * cancelled.
   */
  public static Async<Integer> race(List<? extends Running<?>> handles) {
    return Race.of(Arguments.contestants(handles, "handles"), Race.Goal.INDEX_OF_END);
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
    return Race.of(Arguments.contestants(handles, "handles"), Race.Goal.INDEX_OF_VALUE);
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
    return Race.of(replaceEach(Arguments.contestants(handles, "handles"), Owner::of), goal);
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
    return Gather.of(
            replaceEach(Arguments.toArray(handles, "handles"), run -> dropResult(run, keep)))
        .flatMap(
            ended -> {
              Throwable failure = first.get();
              return failure == null ? Async.done() : Async.<Void>fail(failure);
            });
  }

  private static Async<Void> dropResult(Run<?> run, Consumer<Throwable> keepCleanupFailure) {
    return Carrier.fold(
        run,
        result -> {
          if (result instanceof Failure failure) {
            failure.observe();
            Failures riders = failure.takeRiders();
            if (riders != null) {
              riders.toList().forEach(keepCleanupFailure);
            }
          }
          return null;
        });
  }

  private static @Nullable Object[] replaceEach(
      @Nullable Object[] handles, Function<Run<?>, Async<?>> operand) {
    for (int i = 0; i < handles.length; i++) {
      handles[i] = operand.apply(Unchecked.cast(handles[i]));
    }
    return handles;
  }
}
