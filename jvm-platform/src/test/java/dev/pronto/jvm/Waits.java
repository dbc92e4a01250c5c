package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Ways for a test to wait on another thread. Each fails instead of hanging. */
final class Waits {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Waits() {}

  static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  /** Waits for the latch. An interrupt does not end the wait, and its flag stays set. */
  static void awaitLatch(CountDownLatch latch) {
    until(() -> latch.getCount() == 0);
  }

  static void untilParked(Thread thread) {
    until(() -> thread.getState() == Thread.State.WAITING);
  }

  static void collectUntil(BooleanSupplier condition) {
    until(
        () -> {
          System.gc();
          return condition.getAsBoolean();
        });
  }

  static void until(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() < deadline, "The awaited condition never came about");
      LockSupport.parkNanos(100_000);
    }
  }
}
