package dev.pronto.testing;

import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The ready tasks of a {@link TestScheduler}, and the choice of which goes next. */
final class TaskOrder extends SpinLock {
  /** One step in this many ends a seeded task's turn. */
  private static final int STEPS_PER_SWITCH = 4;

  private final ArrayList<@Nullable Runnable> tasks = new ArrayList<>();

  /** Where the waiting tasks begin. */
  private int first;

  private final boolean seeded;

  /** The generator's state. It is our own because TeaVM's {@code Random} differs from the JDK's. */
  private int state;

  private TaskOrder(boolean seeded, int state) {
    this.seeded = seeded;
    this.state = state;
  }

  static TaskOrder firstInFirstOut() {
    return new TaskOrder(false, 0);
  }

  static TaskOrder seeded(long seed) {
    return new TaskOrder(true, (int) ((seed * 0x9E3779B97F4A7C15L) >>> 32));
  }

  void add(Runnable task) {
    lock();
    tasks.add(task);
    unlock();
  }

  @Nullable Runnable take() {
    lock();
    Runnable task = null;
    if (first < tasks.size()) {
      int chosen = seeded ? first + random(tasks.size() - first) : first;
      task = tasks.set(chosen, tasks.get(first));
      tasks.set(first++, null);
      if (first * 2 >= tasks.size()) {
        dropTaken();
      }
    }
    unlock();
    return task;
  }

  private void dropTaken() {
    int waiting = tasks.size() - first;
    for (int i = 0; i < waiting; i++) {
      tasks.set(i, tasks.get(first + i));
    }
    while (tasks.size() > waiting) {
      tasks.remove(tasks.size() - 1);
    }
    first = 0;
  }

  /** Decides whether the running task should make way after this step. */
  boolean switchesNow() {
    return seeded && random(STEPS_PER_SWITCH) == 0;
  }

  private int random(int bound) {
    state = state * 1_664_525 + 1_013_904_223;
    int mixed = (state ^ (state >>> 16)) * 0x45D9F3B;
    return ((mixed ^ (mixed >>> 16)) >>> 1) % bound;
  }
}
