package dev.pronto.jvm;

import java.util.function.BooleanSupplier;

/** A short busy wait before a thread goes to sleep. */
final class Spin {
  /** About what parking and waking a thread costs, so a wasted spin at most doubles that. */
  private static final long LONGEST_NANOS = 5_000;

  private static final int LOOKS_PER_READING_OF_CLOCK = 16;

  private Spin() {}

  /** Returns whether the condition came about in time. */
  static boolean until(BooleanSupplier condition) {
    long start = System.nanoTime();
    for (int looks = 1; !condition.getAsBoolean(); looks++) {
      if (looks % LOOKS_PER_READING_OF_CLOCK == 0 && System.nanoTime() - start > LONGEST_NANOS) {
        return false;
      }
      Thread.onSpinWait();
    }
    return true;
  }
}
