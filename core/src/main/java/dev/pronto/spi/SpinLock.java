package dev.pronto.spi;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * A lock that works on every platform, for a few instructions that neither block nor call other
 * code, such as the bookkeeping of a source that many threads use. It is not re-entrant. Under
 * TeaVM it costs a field write, where {@code synchronized} costs a monitor in every object.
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
