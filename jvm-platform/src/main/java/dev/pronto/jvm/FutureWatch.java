package dev.pronto.jvm;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.pronto.Async;
import dev.pronto.Completer;
import java.lang.ref.WeakReference;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Polls a future that offers no callback, less often as it ages. A thread blocked in {@code get}
 * would hear sooner, but would cost a thread for each future, long after its waiters had left.
 */
final class FutureWatch<A extends @Nullable Object> {
  private static final long SHORTEST_PAUSE = MICROSECONDS.toNanos(50);
  private static final long LONGEST_PAUSE = MILLISECONDS.toNanos(50);
  private static final int AGE_PER_PAUSE = 8;

  /** Not the scheduler's timer: a future runs in real time, and its methods are user code. */
  private static final ScheduledThreadPoolExecutor POLLER = newPoller();

  private final Future<? extends A> future;
  private final Completer<A> result = new Completer<>();

  private FutureWatch(Future<? extends A> future) {
    this.future = future;
  }

  static <A extends @Nullable Object> Async<A> borrow(Future<? extends A> future) {
    // A finished future is read again: its earlier import may be a poll behind.
    return future.isDone()
        ? FutureWatch.<A>watch(future)
        : SharedImports.<A>of(future, () -> FutureWatch.<A>watch(future));
  }

  private static <A extends @Nullable Object> Async<A> watch(Future<? extends A> future) {
    FutureWatch<A> watch = new FutureWatch<>(future);
    if (!watch.look()) {
      Poll poll = new Poll(watch);
      // The hook also makes the result hold the watch.
      watch.result.whenAwaited(() -> poll.pinned = watch);
      poll.schedule();
    }
    return watch.result;
  }

  /** Settles the result if the future is done, and returns whether it was. */
  private boolean look() {
    try {
      if (!future.isDone()) {
        return false;
      }
      result.succeed(finishedValue());
    } catch (Throwable failure) {
      result.fail(Stages.unwrap(failure));
    }
    return true;
  }

  /** What the poller holds. It ends once no one waits for the result or could come to. */
  private static final class Poll implements Runnable {
    private final WeakReference<FutureWatch<?>> watched;
    private final long since = System.nanoTime();

    /** Set while there are waiters, whose runs nothing else need hold. */
    @SuppressWarnings("UnusedVariable") // It is there for the collector.
    volatile @Nullable FutureWatch<?> pinned;

    Poll(FutureWatch<?> watch) {
      this.watched = new WeakReference<>(watch);
    }

    void schedule() {
      long pause = (System.nanoTime() - since) / AGE_PER_PAUSE;
      var unused =
          POLLER.schedule(
              this, Math.max(SHORTEST_PAUSE, Math.min(pause, LONGEST_PAUSE)), NANOSECONDS);
    }

    @Override
    public void run() {
      FutureWatch<?> watch = watched.get();
      if (watch == null) {
        return;
      }
      pinned = null; // First, so that a waiter who comes just now is either seen or pins it again.
      if (!watch.look()) {
        if (watch.result.isAwaited()) {
          pinned = watch;
        }
        schedule();
      }
    }
  }

  /** Some futures refuse an interrupted caller even when they have finished. */
  private A finishedValue() throws Exception {
    boolean interrupted = Thread.interrupted();
    try {
      return future.get();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static ScheduledThreadPoolExecutor newPoller() {
    var poller =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(null, task, "pronto-future-poller", 0, false);
              thread.setDaemon(true);
              return thread;
            });
    poller.setKeepAliveTime(10, SECONDS);
    poller.allowCoreThreadTimeOut(true);
    return poller;
  }
}
