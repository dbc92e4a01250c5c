package dev.pronto.stream;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.Pair;
import dev.pronto.concurrent.Channel;
import dev.pronto.function.Check;
import dev.pronto.function.Fn;
import dev.pronto.function.Fn2;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for a sequence of elements, which may wait for each and may end with a typed error.
 *
 * <p>Unlike an {@link Async}, a stream is lazy and remembers nothing. No function given to it runs
 * until a terminal's result is driven, and each terminal runs it afresh. Elements are made only as
 * the consumer pulls them. A stream is immutable and may be shared.
 *
 * <p><b>Errors.</b> A typed error, from {@link #fail}, is a terminal's {@code Left}. Anything
 * thrown by a function, any failed {@code Async} and any failed release is a <i>defect</i>, which
 * fails the terminal's {@code Async}.
 *
 * <p><b>Cancellation.</b> However a run ends, by cancellation, an error, a defect or {@link #take},
 * its work in flight is cancelled and joined, and then its resources are released, before the
 * result appears.
 *
 * @param <E> the type of the typed error
 * @param <A> the type of the elements, which may be null
 */
public final class AsyncStream<E extends @Nullable Object, A extends @Nullable Object> {
  private static final int DEFAULT_PREFETCH = 32;

  private final Supplier<Cursor> opener;

  private AsyncStream(Supplier<Cursor> opener) {
    this.opener = opener;
  }

  Cursor open() {
    return opener.get();
  }

  // Sources

  /** The given values, in order. With none, the empty stream. */
  @SafeVarargs
  public static <E extends @Nullable Object, A extends @Nullable Object> AsyncStream<E, A> of(
      A... values) {
    List<A> copy = new ArrayList<>(values.length);
    for (A value : values) {
      copy.add(value);
    }
    return fromIterable(copy);
  }

  /** The items of {@code items}, which may be endless. Each run takes a new iterator. */
  public static <E extends @Nullable Object, A extends @Nullable Object>
      AsyncStream<E, A> fromIterable(Iterable<? extends A> items) {
    requireNonNull(items, "items");
    return new AsyncStream<>(() -> new Sources.FromIterable(items));
  }

  /** A stream that has no element and ends with the typed error {@code error}. */
  public static <E extends @Nullable Object, A extends @Nullable Object> AsyncStream<E, A> fail(
      E error) {
    return new AsyncStream<>(() -> new Sources.Failure(error));
  }

  /**
   * The elements made by calling {@code step} once for each pull, beginning with {@code first}. A
   * step gives an element and the next state, or nothing to end the stream.
   */
  public static <E extends @Nullable Object, A extends @Nullable Object, S extends @Nullable Object>
      AsyncStream<E, A> unfold(S first, Fn<? super S, ? extends Async<Optional<Pair<A, S>>>> step) {
    requireNonNull(step, "step");
    return new AsyncStream<>(() -> new Sources.Unfold<S>(first, step));
  }

  /**
   * The pages of a paged service, each fetched only when it is pulled.
   *
   * @param firstKey the key of the first page, which may be null
   * @param nextKey gives the key of the page after a page, or nothing for the last
   */
  public static <E extends @Nullable Object, P, K> AsyncStream<E, P> paginate(
      @Nullable K firstKey,
      Fn<@Nullable K, ? extends Async<P>> fetch,
      Fn<? super P, Optional<K>> nextKey) {
    requireNonNull(fetch, "fetch");
    requireNonNull(nextKey, "nextKey");
    // The state is the page before, so its successor's key is not asked for until it is needed.
    return AsyncStream.<E, P, Optional<P>>unfold(
        Optional.empty(),
        before -> {
          K key = firstKey;
          if (before.isPresent()) {
            key = Cursor.returned(nextKey.apply(before.get()), "paginate").orElse(null);
            if (key == null) {
              return Async.succeed(Optional.empty());
            }
          }
          return Cursor.returned(fetch.apply(key), "paginate")
              .map(page -> Optional.of(new Pair<>(page, Optional.of(page))));
        });
  }

  /**
   * The elements received from {@code channel}, one for each pull, until it is closed and empty.
   * Ending the stream leaves the channel open, with what was not pulled still in it.
   */
  public static <E extends @Nullable Object, A extends @Nullable Object>
      AsyncStream<E, A> fromChannel(Channel<? extends A> channel) {
    requireNonNull(channel, "channel");
    return new AsyncStream<>(() -> new Sources.FromChannel(channel));
  }

  /**
   * The stream that {@code use} makes from a resource, which each run acquires at its first pull.
   * As in {@link Async#using}, {@code acquire} is not cancelled, and once it yields, {@code
   * release} runs exactly once: when the run ends or, inside {@link #flatMap} or {@link #mergeAll},
   * when that inner stream does.
   */
  public static <E extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object>
      AsyncStream<E, A> using(
          Callable<? extends Async<? extends R>> acquire,
          Fn<? super R, ? extends AsyncStream<? extends E, ? extends A>> use,
          Fn<? super R, ? extends Async<?>> release) {
    requireNonNull(acquire, "acquire");
    requireNonNull(use, "use");
    requireNonNull(release, "release");
    return new AsyncStream<>(() -> new Sources.Using<R>(acquire, use, release));
  }

  /** {@link #fromPublisher(Flow.Publisher, int)}, with a prefetch of 32. */
  public static <E extends @Nullable Object, A> AsyncStream<E, A> fromPublisher(
      Flow.Publisher<? extends A> publisher) {
    return fromPublisher(publisher, DEFAULT_PREFETCH);
  }

  /**
   * The items of {@code publisher}. Each run subscribes at its first pull, and cancels the
   * subscription if it ends first. An {@code onError} is a defect, after the items before it.
   *
   * @param prefetch the most items that are requested and not yet pulled
   * @throws IllegalArgumentException if {@code prefetch} is below 1
   */
  public static <E extends @Nullable Object, A> AsyncStream<E, A> fromPublisher(
      Flow.Publisher<? extends A> publisher, int prefetch) {
    requireNonNull(publisher, "publisher");
    requireAtLeast(1, prefetch, "prefetch");
    return new AsyncStream<>(() -> new Import(publisher, prefetch));
  }

  // Operators

  /** Replaces each element with the result of {@code f}. */
  public <B extends @Nullable Object> AsyncStream<E, B> map(Fn<? super A, ? extends B> f) {
    requireNonNull(f, "f");
    return new AsyncStream<>(() -> new Stages.Mapping<A>(open(), f));
  }

  /** Replaces each element with the value of {@code f}'s result, one at a time. */
  public <B extends @Nullable Object> AsyncStream<E, B> mapAsync(
      Fn<? super A, ? extends Async<? extends B>> f) {
    requireNonNull(f, "f");
    return new AsyncStream<>(() -> new Stages.MapAsync<A>(open(), f, "mapAsync"));
  }

  /** Keeps the elements that pass {@code keep}. */
  public AsyncStream<E, A> filter(Check<? super A> keep) {
    requireNonNull(keep, "keep");
    return new AsyncStream<>(() -> new Stages.Filter<A>(open(), keep));
  }

  /**
   * Replaces each element with the elements of {@code f}'s stream. Each inner stream has ended and
   * been released before the next begins.
   */
  public <B extends @Nullable Object> AsyncStream<E, B> flatMap(
      Fn<? super A, ? extends AsyncStream<? extends E, ? extends B>> f) {
    requireNonNull(f, "f");
    return new AsyncStream<>(() -> new Stages.FlatMap<A>(open(), f));
  }

  /**
   * Ends after {@code count} elements, without pulling another.
   *
   * @throws IllegalArgumentException if {@code count} is negative
   */
  public AsyncStream<E, A> take(long count) {
    requireAtLeast(0, count, "count");
    return new AsyncStream<>(() -> new Stages.Take(open(), count));
  }

  /**
   * Like {@link #mapAsync}, with up to {@code limit} elements begun and not yet passed on. Results
   * keep their order. {@code f} is called for one element at a time, and its pending results go on
   * as runs of their own, in parallel where the scheduler can.
   *
   * <p>A typed error upstream comes after the results before it. A defect does not wait for them.
   *
   * @throws IllegalArgumentException if {@code limit} is below 1
   */
  public <B extends @Nullable Object> AsyncStream<E, B> mapPar(
      int limit, Fn<? super A, ? extends Async<? extends B>> f) {
    requireAtLeast(1, limit, "limit");
    requireNonNull(f, "f");
    return new AsyncStream<>(() -> new MapPar<A>(open(), limit, f));
  }

  /**
   * The elements of all of {@code streams} as they become ready, with up to {@code limit} streams
   * open at once. Each stream keeps its own order. Those that are ready take turns, so a fast one
   * starves no other. The first typed error or defect ends them all.
   *
   * @throws IllegalArgumentException if {@code limit} is below 1
   */
  public static <E extends @Nullable Object, A extends @Nullable Object> AsyncStream<E, A> mergeAll(
      int limit,
      AsyncStream<? extends E, ? extends AsyncStream<? extends E, ? extends A>> streams) {
    requireAtLeast(1, limit, "limit");
    requireNonNull(streams, "streams");
    return new AsyncStream<>(() -> new Merge(streams.open(), limit));
  }

  /** {@link #mergeAll(int, AsyncStream)}, for streams that are already at hand. */
  public static <E extends @Nullable Object, A extends @Nullable Object> AsyncStream<E, A> mergeAll(
      int limit, Iterable<? extends AsyncStream<? extends E, ? extends A>> streams) {
    requireNonNull(streams, "streams");
    return mergeAll(
        limit, AsyncStream.<E, AsyncStream<? extends E, ? extends A>>fromIterable(streams));
  }

  // Terminals

  /** When driven, runs the stream and folds its elements into {@code zero}, from the left. */
  public <Z extends @Nullable Object> Async<Either<E, Z>> runFold(
      Z zero, Fn2<? super Z, ? super A, ? extends Z> f) {
    requireNonNull(f, "f");
    return Async.defer(() -> new Fold<E, A, Z>(open(), zero, f).runAndClose());
  }

  /** When driven, runs the stream and gathers its elements in a new list. */
  public Async<Either<E, List<A>>> runCollect() {
    return this.<List<A>>runFold(
        new ArrayList<>(),
        (list, element) -> {
          list.add(element);
          return list;
        });
  }

  /**
   * When driven, runs the stream and calls {@code f} on each element. The next is not pulled until
   * {@code f}'s result has succeeded.
   */
  public Async<Either<E, @Nullable Void>> runForEach(Fn<? super A, ? extends Async<?>> f) {
    requireNonNull(f, "f");
    return new AsyncStream<E, Object>(() -> new Stages.MapAsync<A>(open(), f, "runForEach"))
        .<@Nullable Void>runFold(null, (nothing, ignored) -> null);
  }

  /** A new run, to pull from by hand. Nothing happens until its first read is driven. */
  public StreamReader<E, A> reader() {
    return new StreamReader<>(open());
  }

  /**
   * A publisher that starts a new run for each subscriber, on the scheduler that {@link
   * Async#start()} would use where it subscribes. The run keeps one element ahead of demand, so
   * that the end needs no request. Cancelling the subscription cancels the run.
   *
   * <p>{@code onError} follows cleanup, and gets a defect or a Throwable typed error as it is, any
   * other typed error in a {@link StreamFailedException}, and a NullPointerException for a null
   * element.
   */
  public Flow.Publisher<A> toPublisher() {
    return subscriber -> Export.subscribe(this, requireNonNull(subscriber, "subscriber"));
  }

  private static void requireAtLeast(int least, long value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(
          name + " must be at least " + least + ", but was " + value);
    }
  }
}
