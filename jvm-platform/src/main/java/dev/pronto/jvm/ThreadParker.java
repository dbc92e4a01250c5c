package dev.pronto.jvm;

import dev.pronto.spi.Scheduler;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/** Parks the thread that made it, holding no monitor, so a virtual thread is not pinned. */
final class ThreadParker implements Scheduler.Parker, ForkJoinPool.ManagedBlocker {
  private final Thread thread = Thread.currentThread();

  @Override
  public void park() {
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
