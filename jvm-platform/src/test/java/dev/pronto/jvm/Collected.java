package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;

/** Checks that nothing retains an object. */
final class Collected {
  private Collected() {}

  /** Keeps collecting for a while, since another thread may be about to let go. */
  static void await(WeakReference<?> reference) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!reference.refersTo(null)) {
      assertTrue(System.nanoTime() < deadline, "The object is still reachable");
      System.gc();
    }
  }
}
