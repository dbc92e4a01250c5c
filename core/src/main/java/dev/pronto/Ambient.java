package dev.pronto;

import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** What the current thread is inside of: which scheduler, and how many drivers. */
final class Ambient {
  /** Drivers nest when an executor runs tasks on its caller. Deeper ones wait their turn. */
  private static final int DEEPEST = 16;

  @SuppressWarnings("AnonymousThreadLocal") // TeaVM has no withInitial.
  private static final ThreadLocal<Ambient> CURRENT =
      new ThreadLocal<>() {
        @Override
        protected Ambient initialValue() {
          return new Ambient();
        }
      };

  /** Null for the default, which spares most turns a write that the collector must track. */
  private @Nullable Scheduler scheduler;

  /** The drivers on this thread's stack that are in the middle of a step. */
  int depth;

  private @Nullable ArrayList<Driver> postponed;
  private boolean resuming;

  static Ambient get() {
    return CURRENT.get();
  }

  Scheduler scheduler() {
    return scheduler != null ? scheduler : Schedulers.byDefault();
  }

  /** Makes a scheduler current, and returns what to give {@link #restore}. */
  @Nullable Scheduler use(Scheduler inner) {
    Scheduler outer = scheduler;
    restore(inner == Schedulers.byDefault() ? null : inner);
    return outer;
  }

  void restore(@Nullable Scheduler outer) {
    if (scheduler != outer) {
      scheduler = outer;
    }
  }

  @Nullable Scheduler enterDriver(Scheduler inner) {
    depth++;
    return use(inner);
  }

  void leaveDriver(@Nullable Scheduler outer) {
    depth--;
    restore(outer);
    if (postponed != null && !resuming) {
      resumePostponed();
    }
  }

  /** Keeps a held driver for later if running it now would deepen the stack too far. */
  boolean postponeIfDeep(Driver driver) {
    if (depth < DEEPEST) {
      return false;
    }
    if (postponed == null) {
      postponed = new ArrayList<>();
    }
    postponed.add(driver);
    return true;
  }

  private void resumePostponed() {
    resuming = true;
    try {
      for (ArrayList<Driver> drivers; (drivers = postponed) != null; ) {
        postponed = null;
        for (int i = 0; i < drivers.size(); i++) {
          drivers.get(i).release(); // Through the scheduler again, which restores the context.
        }
      }
    } finally {
      resuming = false;
    }
  }
}
