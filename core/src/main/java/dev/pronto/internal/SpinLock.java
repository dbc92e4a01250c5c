package dev.pronto.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * A lock for a few instructions that run no code of the user's. It is not re-entrant. Under TeaVM
 * it costs a field write, where {@code synchronized} costs a monitor in every object.
 */
public class SpinLock {
  private static final AtomicIntegerFieldUpdater<SpinLock> HELD =
      AtomicIntegerFieldUpdater.newUpdater(SpinLock.class, "held");

  @SuppressWarnings("UnusedVariable") // Read through HELD.
  private volatile int held;

  /** Makes a lock that is free. */
  public SpinLock() {}

  /** Takes the lock, waiting if another thread holds it. */
  public final void lock() {
    for (int attempts = 0; !HELD.compareAndSet(this, 0, 1); attempts++) {
      Platforms.ACTIVE.backOff(attempts);
    }
  }

  /** Gives the lock back. */
  public final void unlock() {
    held = 0;
  }
}
