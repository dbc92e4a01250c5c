package dev.pronto.jvm;

import dev.pronto.spi.Scheduler;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/** Parks the thread that made it, holding no monitor, so a virtual thread is not pinned. */
final class ThreadParker implements Scheduler.Parker, ForkJoinPool.ManagedBlocker {
  private final Thread thread = Thread.currentThread();

  /** Only cuts the spin short. The thread's own permit is what keeps a wake from being lost. */
  private volatile boolean unparked;

  @Override
  public void park() {
    if (Spin.until(() -> unparked)) {
      unparked = false;
      return;
    }
    if (!(thread instanceof ForkJoinWorkerThread)) {
      LockSupport.park(this);
      return;
    }
    try {
      ForkJoinPool.managedBlock(this); // The work being waited for may need a worker of this pool.
    } catch (InterruptedException interrupted) {
      thread.interrupt();
    }
  }

  @Override
  public boolean block() {
    LockSupport.park(this);
    return true;
  }

  @Override
  public boolean isReleasable() {
    return false;
  }

  @Override
  public void unpark() {
    unparked = true;
    LockSupport.unpark(thread);
  }

  @Override
  public boolean takeInterrupt() {
    return Thread.interrupted();
  }

  @Override
  public void restoreInterrupt() {
    thread.interrupt();
  }
}
