package dev.pronto;

import static dev.pronto.Unchecked.cast;
import static java.util.Objects.requireNonNull;

import dev.pronto.function.Action;
import dev.pronto.function.Check;
import dev.pronto.function.Fn;
import dev.pronto.function.Fn2;
import dev.pronto.function.Sink;
import dev.pronto.internal.Failures;
import dev.pronto.internal.Nanos;
import dev.pronto.spi.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A value that has either <em>settled</em>, with a value or a failure, or is <em>pending</em>.
 *
 * <p><b>Now or later.</b> A function applied to a settled value runs at once, on the caller. One
 * applied to a pending value is kept, and runs only when something <em>drives</em> the result:
 * {@link #block} on its own thread, or {@link #start()} on a scheduler. Either way, what the
 * function throws fails the result, and so does a null where an {@code Async} is due. A null or
 * out-of-range argument throws at the call.
 *
 * <p><b>Sharing.</b> Any value may be shared between threads and driven many times at once. Each
 * function runs once, and every consumer sees the same outcome.
 *
 * <p><b>Cancellation</b> is a request. It takes effect at the first wait that has not completed, so
 * a value that has arrived is delivered. Then the awaited source is told, finalizers run from the
 * inside out, and no other function of the cancelled work runs. It reaches a value only when that
 * value's last active consumer is cancelled, and never passes into a {@link Running}.
 *
 * @param <A> the value, which may be null
 */
public sealed interface Async<A extends @Nullable Object>
    permits Carrier, Completer, Pollable, Running {

  // ---------------------------------------------------------------------------------- create

  /** Returns a settled value. An {@code Async} given here is data, and is never driven. */
  static <A extends @Nullable Object> Async<A> succeed(A value) {
    return Carrier.of(value, null);
  }

  /** Returns the settled value that carries nothing. */
  static Async<Void> done() {
    return Carrier.of(null, null);
  }

  /** Returns a settled failure. */
  static <A extends @Nullable Object> Async<A> fail(Throwable cause) {
    return Carrier.of(new Failure(requireNonNull(cause, "cause")));
  }

  /** Returns a value that stays pending. A wait on it ends only by cancellation. */
  static <A extends @Nullable Object> Async<A> never() {
    return Carrier.of(Checkpoint.NEVER);
  }

  /** Calls {@code body} now, and returns its value or what it threw. */
  static <A extends @Nullable Object> Async<A> attempt(Callable<? extends A> body) {
    return Carrier.attempt(requireNonNull(body, "body"));
  }

  /** Runs {@code body} now, as {@link #attempt} does for code with a result. */
  static Async<Void> run(Action body) {
    requireNonNull(body, "body");
    return attempt(
            () -> {
              body.run();
              return body;
            })
        .unit();
  }

  /**
   * Bridges a callback API. Calls {@code setup} now with a {@link Completer}, which it hands to the
   * callback. A throw fails the result, or is reported if the completer has already settled.
   *
   * <p><b>Cancellation</b> reaches the producer only through {@link Completer#whenCancelled}.
   */
  static <A extends @Nullable Object> Async<A> promise(Sink<? super Completer<A>> setup) {
    requireNonNull(setup, "setup");
    Completer<A> completer = new Completer<>();
    try {
      setup.accept(completer);
    } catch (Throwable thrown) {
      if (!completer.fail(thrown)) {
        Failures.report(thrown, Schedulers.current());
      }
    }
    return Carrier.of(completer);
  }

  /**
   * Returns a pending value that calls {@code make} once, when it is first driven, and becomes its
   * result. Recursion through it takes no stack. If it is cancelled first, {@code make} never runs.
   */
  static <A extends @Nullable Object> Async<A> defer(Callable<? extends Async<? extends A>> make) {
    requireNonNull(make, "make");
    return Carrier.of(new Step(Checkpoint.OPEN, Step.FLAT_MAP, ignored -> make.call()));
  }

  /**
   * Runs a block in direct style: now, up to its first {@link #await} of a pending value, and the
   * rest when driven. The {@code pronto-await} compiler plugin rewrites the block, which must be a
   * lambda written at the call.
   *
   * <p><b>Cancellation</b> closes the block's resources and runs its {@code finally} clauses, which
   * may await. No {@code catch} runs and no loop repeats.
   *
   * @throws IllegalStateException if the caller was compiled without the plugin
   */
  @SuppressWarnings("DoNotCallSuggester") // The plugin removes each call.
  static <A extends @Nullable Object> Async<A> async(Callable<? extends A> body) {
    throw Resumable.notRewritten("Async.async");
  }

  /**
   * Starts {@code body} off this thread, where on the JVM it may block.
   *
   * <p><b>Cancellation</b> settles the handle at once. A body that has begun runs on and its result
   * is dropped; one that has not begun never does.
   */
  static <A extends @Nullable Object> Running<A> start(Callable<? extends A> body) {
    return BodyRun.launch(requireNonNull(body, "body"));
  }

  /** Calls {@code make} now if {@code condition} holds, and waits for its result. */
  static Async<Void> when(boolean condition, Callable<? extends Async<?>> make) {
    requireNonNull(make, "make");
    return condition ? Carrier.make(make).unit() : done();
  }

  /** Calls {@code make} now unless {@code condition} holds, and waits for its result. */
  static Async<Void> unless(boolean condition, Callable<? extends Async<?>> make) {
    return when(!condition, make);
  }

  /**
   * Returns a value that succeeds {@code duration} after it is first driven, on its driver's clock.
   * A negative duration is zero. It holds no thread, and cancelling it drops its timer.
   */
  static Async<Void> sleep(Duration duration) {
    return Carrier.of(Pause.sleep(Nanos.of(requireNonNull(duration, "duration"))));
  }

  /**
   * Returns a value that, when driven, lets other runs and the host's I/O go first. It uses no
   * timer, and is a wait at which a cancellation takes effect.
   */
  static Async<Void> yieldNow() {
    return Carrier.of(Pause.yieldNow());
  }

  /** Returns the same value, seen as one of a wider type. */
  static <A extends @Nullable Object> Async<A> widen(Async<? extends A> async) {
    return cast(requireNonNull(async, "async"));
  }

  /** Waits for {@code nested}, and then for the {@code Async} that is its value. */
  static <A extends @Nullable Object> Async<A> flatten(Async<? extends Async<? extends A>> nested) {
    return requireNonNull(nested, "nested").flatMap(inner -> inner);
  }

  /**
   * Loops from {@code first} through {@code next} while {@code goOn} holds, and gives the first
   * state for which it does not. Turns run now until one is pending, and the rest when driven, all
   * in constant stack and memory. After a cancellation no new turn begins.
   */
  static <S extends @Nullable Object> Async<S> iterate(
      S first, Check<? super S> goOn, Fn<? super S, ? extends Async<? extends S>> next) {
    return Loop.iterate(first, requireNonNull(goOn, "goOn"), requireNonNull(next, "next"));
  }

  // ------------------------------------------------------------------------------- transform

  /** Applies {@code f} to the value: now if it is there, and otherwise when driven. */
  default <B extends @Nullable Object> Async<B> map(Fn<? super A, ? extends B> f) {
    return Carrier.map(this, requireNonNull(f, "f"));
  }

  /**
   * Continues with what {@code f} makes of the value: now if it is there, and otherwise when
   * driven. Recursion through pending values takes no stack, but through settled ones it is plain
   * recursion: for loops, use {@link #iterate}, {@link #defer} or {@link #await}.
   */
  default <B extends @Nullable Object> Async<B> flatMap(
      Fn<? super A, ? extends Async<? extends B>> f) {
    return Carrier.flatMap(this, requireNonNull(f, "f"));
  }

  /** Does as {@link #flatMap}, but if what {@code f} makes succeeds, gives this value. */
  default Async<A> tap(Fn<? super A, ? extends Async<?>> f) {
    requireNonNull(f, "f");
    return flatMap(value -> Carrier.returned(f.apply(value)).as(value));
  }

  /** Replaces the value, once it is there. */
  default <B extends @Nullable Object> Async<B> as(B value) {
    return Carrier.map(this, ignored -> value);
  }

  /** Drops the value, once it is there. */
  default Async<Void> unit() {
    return Carrier.map(this, Carrier::nothing);
  }

  // --------------------------------------------------------------------------------- compose

  /**
   * Drives this and then {@code next}, and gives the value of {@code next}. If this fails or is
   * cancelled, {@code next} is cancelled and joined, so that its finalizers run.
   */
  default <B extends @Nullable Object> Async<B> andThen(Async<? extends B> next) {
    return Sequel.of(this, requireNonNull(next, "next"), false);
  }

  /** Does as {@link #andThen}, but gives this value. */
  default Async<A> andAlso(Async<?> next) {
    return Sequel.of(this, requireNonNull(next, "next"), true);
  }

  /** Gives both values as a pair. See {@link #zipWith}. */
  default <B extends @Nullable Object> Async<Pair<A, B>> zip(Async<? extends B> that) {
    return this.<B, Pair<A, B>>zipWith(that, Pair::new);
  }

  /**
   * Combines two values: now if both are there, and otherwise when driven, which drives them
   * concurrently. The first failure cancels the other and is delivered after its cleanup. A value
   * that had arrived is then dropped, so a resource belongs in a {@link #using} inside the operand.
   */
  default <B extends @Nullable Object, C extends @Nullable Object> Async<C> zipWith(
      Async<? extends B> that, Fn2<? super A, ? super B, ? extends C> f) {
    requireNonNull(that, "that");
    requireNonNull(f, "f");
    if (Carrier.nodeOf(this) == null && Carrier.nodeOf(that) == null) {
      B other = cast(Carrier.valueOf(that));
      return map(value -> f.apply(value, other));
    }
    return Gather.of(this, that)
        .map(both -> f.apply(Unchecked.<A>cast(both[0]), Unchecked.<B>cast(both[1])));
  }

  /** Gives three values, as {@link #zipWith} does two. */
  static <A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>
      Async<Triple<A, B, C>> zip(Async<? extends A> a, Async<? extends B> b, Async<? extends C> c) {
    return Gather.of(requireNonNull(a, "a"), requireNonNull(b, "b"), requireNonNull(c, "c"))
        .map(all -> new Triple<A, B, C>(cast(all[0]), cast(all[1]), cast(all[2])));
  }

  /** Gives four values, as {@link #zipWith} does two. */
  static <
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object>
      Async<Quad<A, B, C, D>> zip(
          Async<? extends A> a, Async<? extends B> b, Async<? extends C> c, Async<? extends D> d) {
    return Gather.of(
            requireNonNull(a, "a"),
            requireNonNull(b, "b"),
            requireNonNull(c, "c"),
            requireNonNull(d, "d"))
        .map(all -> new Quad<A, B, C, D>(cast(all[0]), cast(all[1]), cast(all[2]), cast(all[3])));
  }

  /**
   * Gives any number of values, as {@link #zipWith} does two: in their order, in a list that cannot
   * be changed. {@code all} is read now.
   */
  static <A extends @Nullable Object> Async<List<A>> collectAll(
      Iterable<? extends Async<? extends A>> all) {
    return Gather.of(Arguments.toArray(all, "all")).map(Gather::<A>asList);
  }

  /** Races two values of different types. See {@link #firstOf}. */
  static <A extends @Nullable Object, B extends @Nullable Object> Async<Either<A, B>> select(
      Async<? extends A> first, Async<? extends B> second) {
    requireNonNull(first, "first");
    requireNonNull(second, "second");
    return Race.of(new Object[] {first, second}, Race.Goal.EITHER);
  }

  /**
   * Gives the first result, value or failure. When driven, it advances its operands one at a time,
   * and of those ready together the earliest-listed wins. The losers are cancelled and joined
   * before the result appears, and their late values are dropped.
   *
   * <p>An operand that someone else cancelled never wins; if all were, the result is a {@link
   * java.util.concurrent.CancellationException}.
   *
   * @throws IllegalArgumentException if {@code all} is empty
   */
  static <A extends @Nullable Object> Async<A> firstOf(List<? extends Async<? extends A>> all) {
    return Race.of(Arguments.contestants(all, "all"), Race.Goal.RESULT);
  }

  /**
   * Gives the first value, as {@link #firstOf} does the first result. If none succeeds it fails
   * with the first failure, the others suppressed.
   *
   * @throws IllegalArgumentException if {@code all} is empty
   */
  static <A extends @Nullable Object> Async<A> firstSuccessOf(
      List<? extends Async<? extends A>> all) {
    return Race.of(Arguments.contestants(all, "all"), Race.Goal.VALUE);
  }

  /**
   * Starts {@code inputs} now, on the current scheduler, each in a slot of a new selector. They run
   * until they end or the selector is shut down.
   */
  static <A extends @Nullable Object> AsyncSelector<A> selector(
      List<? extends Async<? extends A>> inputs) {
    return new AsyncSelector<>(Arguments.<Async<? extends A>>copyOf(inputs, "inputs"));
  }

  /**
   * Makes a selector of {@code size} slots, all disarmed. It takes memory only up to the highest
   * slot that is ever armed, so {@code size} may be as large as an {@code int}.
   */
  static <A extends @Nullable Object> AsyncSelector<A> selector(int size) {
    return new AsyncSelector<>(size);
  }

  /**
   * Calls {@code body} when first driven, and gives its result once it and all the children it
   * forked have ended. The first failure among them cancels the others.
   *
   * <p><b>Cancellation</b> cancels and joins them all. If that cuts a child short, the scope is
   * cancelled even though its body succeeded.
   */
  static <A extends @Nullable Object> Async<A> scoped(
      Fn<? super Scope, ? extends Async<? extends A>> body) {
    return Carrier.of(new Nursery(requireNonNull(body, "body")));
  }

  // --------------------------------------------------------------------------------- recover

  /**
   * Continues with what {@code f} makes of a failure: now if it is there, and otherwise when
   * driven. Like all recovery, it does not run when this work itself is cancelled.
   */
  default Async<A> catchAll(Fn<? super Throwable, ? extends Async<? extends A>> f) {
    return Carrier.recover(this, requireNonNull(f, "f"));
  }

  /** Does as {@link #catchAll} for failures of one type, and lets others pass. */
  default <E extends Throwable> Async<A> catching(
      Class<E> type, Fn<? super E, ? extends Async<? extends A>> f) {
    requireNonNull(type, "type");
    requireNonNull(f, "f");
    return Carrier.recover(
        this, cause -> type.isInstance(cause) ? f.apply(type.cast(cause)) : fail(cause));
  }

  /** Replaces a failure with what {@code f} makes of it, when {@link #catchAll} would run. */
  default Async<A> mapError(Fn<? super Throwable, ? extends Throwable> f) {
    requireNonNull(f, "f");
    return Carrier.recover(
        this, cause -> fail(requireNonNull(f.apply(cause), "mapError's function returned null")));
  }

  /** Calls {@code other} in place of a failure, when {@link #catchAll} would run. */
  default Async<A> orElse(Callable<? extends Async<? extends A>> other) {
    requireNonNull(other, "other");
    return Carrier.recover(this, cause -> other.call());
  }

  /**
   * Applies one of two functions to the result: now if it is there, and otherwise when driven. What
   * {@code onSuccess} throws is not given to {@code onFailure}.
   */
  default <B extends @Nullable Object> Async<B> foldCause(
      Fn<? super Throwable, ? extends B> onFailure, Fn<? super A, ? extends B> onSuccess) {
    requireNonNull(onFailure, "onFailure");
    requireNonNull(onSuccess, "onSuccess");
    return Carrier.fold(
        this,
        result ->
            result instanceof Failure failure
                ? onFailure.apply(failure.cause())
                : onSuccess.apply(Unchecked.<A>cast(Node.decode(result))));
  }

  /** Gives the failure as a left or the value as a right. Cancelled work stays cancelled. */
  default Async<Either<Throwable, A>> either() {
    return foldCause(Either.Left<Throwable, A>::new, Either.Right<Throwable, A>::new);
  }

  /**
   * Calls {@code attempt} now, and again after each failure for as long as {@code policy} allows;
   * then the last failure is delivered. After a cancellation no new attempt begins.
   */
  static <A extends @Nullable Object> Async<A> retry(
      RetryPolicy policy, Callable<? extends Async<? extends A>> attempt) {
    return requireNonNull(policy, "policy").retry(requireNonNull(attempt, "attempt"));
  }

  // --------------------------------------------------------------------- clean up and cancel

  /**
   * Calls {@code finalizer} once this has settled, so perhaps now, or has been cancelled, and waits
   * for it. The finalizer is never cancelled and never changes the result: its failure is
   * suppressed on the failure being delivered, or else reported.
   */
  default Async<A> ensuring(Callable<? extends Async<?>> finalizer) {
    return Finalizer.attach(this, Finalizer.Kind.ENSURING, requireNonNull(finalizer, "finalizer"));
  }

  /** Does as {@link #ensuring}, but only if a cancellation takes effect on this work. */
  default Async<A> onCancel(Callable<? extends Async<?>> finalizer) {
    return Finalizer.attach(this, Finalizer.Kind.ON_CANCEL, requireNonNull(finalizer, "finalizer"));
  }

  /** Makes a cancellation wait for this work, and take effect at the next wait after it. */
  default Async<A> uncancelable() {
    return isSettled() ? this : Carrier.of(new Shield(this));
  }

  /**
   * Cancels this work if it has not settled {@code limit} after the result is first driven, waits
   * for its cleanup, and then fails with {@link TimedOutException}. Work that finishes while it is
   * being cancelled gives its result. A negative limit is zero, and no timer is left behind.
   *
   * <p>To stop waiting without stopping the work, {@link #start()} it first.
   */
  default Async<A> timeout(Duration limit) {
    requireNonNull(limit, "limit");
    return isSettled() ? this : Carrier.of(new Deadline(this, limit));
  }

  /**
   * Try-with-resources for asynchronous resources. Calls {@code use} once {@code acquire} has
   * yielded, so perhaps now, and then {@code release} exactly once, however the use ends. A failure
   * of the release fails a result that would have succeeded, and is otherwise suppressed.
   *
   * <p><b>Cancellation</b> waits for the acquisition and for the release.
   */
  static <R extends @Nullable Object, A extends @Nullable Object> Async<A> using(
      Async<? extends R> acquire,
      Fn<? super R, ? extends Async<? extends A>> use,
      Fn<? super R, ? extends Async<?>> release) {
    requireNonNull(acquire, "acquire");
    requireNonNull(use, "use");
    requireNonNull(release, "release");
    return acquire
        .uncancelable()
        .flatMap(
            resource ->
                Finalizer.<A>attach(
                    Carrier.make(() -> use.apply(resource)),
                    Finalizer.Kind.RELEASE,
                    () -> release.apply(resource)));
  }

  /** Does as {@link #using(Async, Fn, Fn)}, and releases by closing. A null is not closed. */
  static <R extends @Nullable AutoCloseable, A extends @Nullable Object> Async<A> using(
      Async<? extends R> acquire, Fn<? super R, ? extends Async<? extends A>> use) {
    return Async.<R, A>using(
        acquire, use, resource -> resource == null ? done() : run(resource::close));
  }

  // ----------------------------------------------------------------------------------- drive

  /** Returns whether the result is there, without driving anything or observing a failure. */
  default boolean isSettled() {
    return Carrier.resultOf(this) != null;
  }

  /**
   * Drives this on the calling thread, and returns its value or throws its failure, unwrapped. To
   * catch a checked one, name it: {@code async.<IOException>block()}.
   *
   * <p><b>Cancellation.</b> If the thread is interrupted, this cancels what it drives, waits for
   * the cleanup, and throws {@link java.util.concurrent.CancellationException}, unless the work
   * finished anyway. The interrupt flag stays set.
   *
   * @throws IllegalStateException if it would have to wait in JavaScript or inside another value's
   *     function; work that has begun then continues on the scheduler
   */
  default <E extends Exception> A block() throws E {
    return Carrier.block(this);
  }

  /**
   * Inside an {@link #async} block, gives the value or throws the failure, suspending the block if
   * this is pending. Anywhere else it is a compile error.
   *
   * @throws IllegalStateException if the caller was compiled without the plugin; it never blocks
   */
  default A await() throws Exception {
    throw Resumable.notRewritten("await()");
  }

  /**
   * Starts driving this on {@linkplain Schedulers#current the current scheduler}, and returns at
   * once. If it has settled, nothing is scheduled.
   *
   * <p><b>Cancellation</b> is through the handle alone, so the handle is the thing to cache or to
   * reuse across races.
   */
  default Running<A> start() {
    return Run.start(this, Schedulers.current(), false);
  }

  /** Does as {@link #start()}, on {@code scheduler}. */
  default Running<A> start(Scheduler scheduler) {
    return Run.start(this, requireNonNull(scheduler, "scheduler"), false);
  }

  /** Does as {@link #start()}, with no handle. A failure is reported as soon as it happens. */
  default void startAndForget() {
    Run.start(this, Schedulers.current(), true);
  }
}
