package dev.pronto.jvm.internal;

import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;

/** Makes {@link JvmScheduler#common} the default. {@code pronto-js} hides it from TeaVM. */
public final class JvmPlatform implements Platform {
  private static final int SPINS_BEFORE_YIELDING = 64;

  /** For the service loader. */
  public JvmPlatform() {}

  @Override
  public boolean isActive() {
    return true;
  }

  @Override
  public Scheduler scheduler() {
    return JvmScheduler.common();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // The thread being waited for may need this core.
  public void backOff(int attempts) {
    if (attempts < SPINS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }
}
