package dev.pronto;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Wakes a leaf from any thread. However often it is run, at most one wake is on its way. */
final class Waker implements Runnable, Mail {
  // woken   run()          take()
  // 0       1, and post    no change, false
  // 1       no change      0, true
  //
  // Both are atomic swaps even when nothing changes, so that whatever any waker did before it ran
  // is visible to the leaf after the take that consumes its wake.
  private volatile int woken;

  private static final AtomicIntegerFieldUpdater<Waker> WOKEN =
      AtomicIntegerFieldUpdater.newUpdater(Waker.class, "woken");

  /** The leaf's strand, or null once closed. It can change, but its driver cannot. */
  private @Nullable Strand strand;

  private @Nullable Driver driver;

  Waker(Strand strand) {
    this.strand = strand;
    this.driver = strand.driver;
  }

  @Override
  public void run() {
    Driver target = driver; // A stale read costs only a wake that deliver() ignores.
    if (target != null && WOKEN.getAndSet(this, 1) == 0) {
      target.post(this);
    }
  }

  @Override
  public void deliver() {
    if (strand != null) {
      strand.deliver();
    }
  }

  /**
   * Returns whether there has been a wake since the last call, and sends later ones to a strand.
   */
  boolean take(Strand current) {
    strand = current;
    return woken != 0 && WOKEN.getAndSet(this, 0) != 0;
  }

  /** Lets go of the run, since the source may keep this waker for ever. */
  void close() {
    strand = null;
    driver = null;
  }
}
