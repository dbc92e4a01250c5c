package dev.pronto.jvm;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a {@link ForkJoinPool}, first in, first out.
 *
 * <p>A worker takes the tasks that it submitted itself before all others, newest first, so a run
 * that yielded straight to the pool would go on at once and starve the rest. Here tasks wait in one
 * queue, and the pool runs <em>drainers</em> of that queue. That also spares most tasks the cost of
 * signalling a worker.
 */
final class PoolQueue implements Executor {
  /** How long a drainer keeps its worker from the pool's other users. */
  private static final long SLICE_NANOS = 5_000_000;

  private static final int TASKS_PER_LOOK_AT_CLOCK = 32;

  private final ForkJoinPool pool;
  private final ConcurrentLinkedQueue<Runnable> tasks = new ConcurrentLinkedQueue<>();

  // spare      a task is left waiting  that one starts  a drainer runs dry    a slice ends
  // null       a new one, submitted    it does nothing  it, spinning briefly  a new one, later
  // a drainer  no change               null; it drains  no change; it ends    the same
  //
  // Q1. While a task waits and a drainer is inside another, there is a spare. So a task that blocks
  //     holds up no other, and the pool can put as many workers on the queue as it has.
  // Q2. A spare looks at the queue after it stops being one, so no task that relied on it is left.
  private final AtomicReference<@Nullable Drainer> spare = new AtomicReference<>();

  PoolQueue(ForkJoinPool pool) {
    this.pool = pool;
  }

  @Override
  public void execute(Runnable task) {
    if (pool.isShutdown()) {
      if (!tasks.isEmpty()) {
        submit(replaceSpare()); // The pool may have dropped the spare.
      }
      throw new RejectedExecutionException("The scheduler's ForkJoinPool has been shut down.");
    }
    tasks.add(task);
    ensureSpare();
  }

  private void ensureSpare() {
    if (spare.get() == null) {
      Drainer drainer = new Drainer();
      if (spare.compareAndSet(null, drainer)) {
        submit(drainer);
      }
    }
  }

  private Drainer replaceSpare() {
    Drainer drainer = new Drainer();
    spare.set(drainer);
    return drainer;
  }

  /** Never throws, because the waiting tasks have been accepted. */
  private void submit(Drainer drainer) {
    try {
      pool.execute(drainer);
    } catch (Throwable shutDownOrOutOfThreads) {
      try {
        ForkJoinPool.commonPool().execute(drainer);
      } catch (Throwable outOfThreads) {
        spare.compareAndSet(drainer, null); // So that the next task tries again.
      }
    }
  }

  private boolean workerHasOtherWork() {
    return ForkJoinTask.getQueuedTaskCount() > 0 || pool.hasQueuedSubmissions();
  }

  private final class Drainer implements Runnable {
    @Override
    public void run() {
      if (!spare.compareAndSet(this, null)) {
        return;
      }
      long sliceEnd = 0;
      Runnable task;
      for (int taken = 1; (task = next()) != null; taken++) {
        if (spare.get() == null && !tasks.isEmpty()) {
          ensureSpare();
        }
        task.run();
        Thread.interrupted(); // One run's flag is not the next one's.
        if (taken % TASKS_PER_LOOK_AT_CLOCK == 0) {
          long now = TimerThread.now();
          if (sliceEnd == 0) {
            sliceEnd = now + SLICE_NANOS;
          } else if (now >= sliceEnd) {
            // Only from outside the pool does a task go behind those of the pool's other users.
            Drainer next = replaceSpare();
            TimerThread.set(now, () -> submit(next));
            return;
          }
        }
      }
    }

    /** Waits a moment as the spare, so that a task that comes soon wakes no worker. */
    private @Nullable Runnable next() {
      Runnable task = tasks.poll();
      if (task != null
          || spare.get() != null
          || workerHasOtherWork()
          || !spare.compareAndSet(null, this)) {
        return task;
      }
      Spin.until(() -> !tasks.isEmpty());
      return spare.compareAndSet(this, null) ? tasks.poll() : null;
    }
  }
}
