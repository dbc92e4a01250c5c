package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import org.jspecify.annotations.Nullable;

/**
 * One run of a stream, pulled by hand. It releases the stream's resources by itself at the end, at
 * a typed error and at a defect; {@link #close()} it in a {@code finally} for every other way out.
 * It may be shared: reads are served one at a time, in order.
 *
 * @param <E> the type of the stream's typed error
 * @param <A> the type of its elements
 */
public final class StreamReader<E extends @Nullable Object, A extends @Nullable Object> {
  // state     running   last    next()                      close()
  // idle      null      null    pulls                       releases: closed
  // stepping  set       null    joins running, then pulls   cancels running, releases: closed
  // ended     null      set     gives last                  does nothing
  // closed    any       null    fails                       gives the first close's result
  //
  // The mutex guards the cursor and these fields. An element is pulled only by a step that cannot
  // have lost a race already: a poll, a defer, or the step straight after a repeatable wait.
  private final AsyncSemaphore mutex = new AsyncSemaphore(1);
  private final Completer<@Nullable Void> closeRequested = new Completer<>();
  private final Cursor cursor;
  private @Nullable Signal wait;
  private @Nullable Running<?> running;
  private @Nullable Async<Next<E, A>> last;

  StreamReader(Cursor cursor) {
    this.cursor = cursor;
  }

  /**
   * Reads the next element, the end, or the typed error; a defect fails the result. Nothing happens
   * until it is driven. Once the stream has ended, every read gives that same ending. A read that
   * {@link #close()} cuts short, or that comes after it, fails with IllegalStateException.
   *
   * <p><b>Cancellation.</b> A read that is cancelled, times out or loses a race loses no element. A
   * step that it began goes on, and the next read gets the result.
   */
  public Async<Next<E, A>> next() {
    return mutex.withPermit(this::read);
  }

  /**
   * Refuses further reads at once. When driven, the result cancels the work in flight and releases
   * the stream's resources; it fails if a release does. It cannot be cancelled.
   */
  public Async<Void> close() {
    closeRequested.succeed(null);
    return mutex.withPermit(this::release).unit().uncancelable();
  }

  private Async<?> release() {
    if (last != null) {
      return Async.done();
    }
    return Cursor.inTurn(
        running == null ? Async.done() : running.cancelAndJoin(), () -> cursor.close(null));
  }

  private Async<Next<E, A>> read() {
    if (last != null) {
      return last;
    }
    if (closeRequested.isSettled()) {
      return Async.fail(new IllegalStateException("cannot read: the reader is closed"));
    }
    return wait != null && running != null ? follow(wait, running) : pull();
  }

  private Async<Next<E, A>> pull() {
    for (int left = Fold.PULLS_PER_TURN; left > 0; left--) {
      Object next;
      try {
        next = cursor.pull();
      } catch (Throwable defect) {
        return end(Async.fail(defect), defect);
      }
      if (!(next instanceof Signal signal)) {
        return Async.succeed(new Next.Item<>(Cursor.<A>cast(next)));
      }
      if (signal != Signal.SKIP) {
        return follow(signal);
      }
    }
    return Async.yieldNow().andThen(Async.defer(this::read));
  }

  private Async<Next<E, A>> follow(Signal signal) {
    if (signal.kind == Signal.Kind.REPEATABLE_WAIT) {
      return follow(signal, signal.awaited());
    }
    if (signal.kind == Signal.Kind.WAIT) {
      // Started, so that cancelling a read leaves it running.
      try {
        running = signal.awaited().start();
      } catch (Throwable noContext) {
        return follow(signal, Async.fail(noContext).andThen(signal.awaited()));
      }
      wait = signal;
      return follow(signal, running);
    }
    return end(
        Async.succeed(
            signal == Signal.END
                ? new Next.End<>()
                : new Next.Failed<>(Cursor.<E>cast(signal.value()))),
        null);
  }

  private Async<Next<E, A>> follow(Signal signal, Async<?> awaited) {
    return Async.select(closeRequested, awaited)
        .catchAll(
            defect -> end(Async.fail(defect), defect).andThen(Async.never())) // The end fails.
        .flatMap(
            woken -> {
              if (!(woken instanceof Either.Right<?, ?> arrived)) {
                return read();
              }
              signal.arrive(arrived.value());
              wait = null;
              running = null;
              return signal.kind == Signal.Kind.WAIT ? Async.defer(this::read) : pull();
            });
  }

  private Async<Next<E, A>> end(Async<Next<E, A>> ending, @Nullable Throwable defect) {
    wait = null;
    running = null;
    last = Cursor.inTurn(ending, () -> cursor.close(defect)).uncancelable();
    return last;
  }
}
