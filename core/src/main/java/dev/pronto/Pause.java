package dev.pronto;

import dev.pronto.internal.Nanos;
import dev.pronto.spi.Scheduler;
import org.jspecify.annotations.Nullable;

/** A wait for one wake from the scheduler: a sleep or a yield. */
abstract class Pause extends Work {
  private @Nullable Waker waker;
  private Scheduler.@Nullable Timer timer;

  static Pause sleep(long nanos) {
    return new Pause() {
      @Override
      Scheduler.Timer arrange(Driver driver, Runnable wake) {
        Scheduler scheduler = driver.scheduler;
        return scheduler.setTimer(Nanos.plus(scheduler.nanoTime(), nanos), wake);
      }

      @Override
      String describe() {
        return "a sleep";
      }
    };
  }

  static Pause yieldNow() {
    return new Pause() {
      @Override
      Scheduler.@Nullable Timer arrange(Driver driver, Runnable wake) {
        driver.yieldThen(wake);
        return null;
      }

      @Override
      String describe() {
        return "its turn";
      }
    };
  }

  /** Arranges the wake, and returns the timer if it took one. */
  abstract Scheduler.@Nullable Timer arrange(Driver driver, Runnable wake);

  @Override
  final @Nullable Object proceed(Strand strand, @Nullable Object input) {
    if (waker == null) {
      if (strand.isCancelled()) {
        return Failure.STOPPED;
      }
      waker = new Waker(strand);
      timer = arrange(strand.driver, waker);
      return null;
    }
    boolean over = waker.take(strand);
    if (!over && !strand.isCancelled()) {
      return null;
    }
    waker.close();
    if (!over && timer != null) {
      timer.drop();
    }
    timer = null;
    return over ? NULL : Failure.STOPPED;
  }
}
