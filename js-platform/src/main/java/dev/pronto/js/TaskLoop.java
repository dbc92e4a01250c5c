package dev.pronto.js;

import dev.pronto.spi.Scheduler;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks in microtasks, and pauses for the host after every 1024 steps (rule 23).
 *
 * <p>Steps are counted across microtasks, since work that re-enters through native promises starves
 * the host just as well. The count starts again when a macrotask of ours is seen to run.
 */
final class TaskLoop {
  /** The longest that a burst goes without a real {@code setTimeout}. */
  private static final double MILLIS_PER_TIMEOUT = 8;

  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();

  /** Wake-ups that wait for the next macrotask. */
  private final ArrayDeque<Runnable> yielded = new ArrayDeque<>();

  private final Host.Callback drain = Host.callback(this::drain);
  private final Host.Callback resume = Host.callback(this::resume);
  private Host.@Nullable Callback postMacrotask;

  private int steps;

  /** Whether a drain is running or on its way. */
  private boolean draining;

  private boolean paused;
  private boolean pausedForTimeout;
  private boolean macrotaskPosted;

  /** Whether the loop has paused since the host last had a turn of its own accord. */
  private boolean inBurst;

  private double lastTimeoutMillis;

  void execute(Runnable task) {
    tasks.add(task);
    if (!draining) {
      draining = true;
      Host.microtask(drain);
    }
  }

  void yieldToHost(Runnable wake) {
    yielded.add(wake);
    postMacrotask();
  }

  /** Counts a step, and returns whether it is the host's turn. */
  boolean countStep() {
    return ++steps >= Scheduler.STEPS_PER_TURN;
  }

  private void drain() {
    try {
      while (steps < Scheduler.STEPS_PER_TURN && !tasks.isEmpty()) {
        tasks.remove().run();
      }
    } finally {
      if (!tasks.isEmpty()) {
        pause();
      } else {
        draining = false;
        if (inBurst || steps >= Scheduler.STEPS_PER_TURN / 2) {
          // Finds out whether the host gets a turn, so that a trickle of steps never pauses.
          postMacrotask();
        }
      }
    }
  }

  private void pause() {
    paused = true;
    // Browsers clamp repeated timeouts to 4 ms, but messages alone would starve their timers.
    pausedForTimeout = !inBurst || Host.millis() - lastTimeoutMillis >= MILLIS_PER_TIMEOUT;
    inBurst = true;
    if (pausedForTimeout) {
      Host.setTimeout(resume, 0);
    } else {
      postMacrotask();
    }
  }

  private void resume() {
    if (pausedForTimeout) {
      lastTimeoutMillis = Host.millis();
    }
    paused = false;
    steps = 0;
    drain();
  }

  private void postMacrotask() {
    if (!macrotaskPosted) {
      macrotaskPosted = true;
      if (postMacrotask == null) {
        postMacrotask = Host.macrotaskPoster(Host.callback(this::macrotask));
      }
      postMacrotask.call();
    }
  }

  private void macrotask() {
    macrotaskPosted = false;
    for (int left = yielded.size(); left > 0; left--) {
      yielded.remove().run();
    }
    if (!paused) {
      steps = 0;
      inBurst = false;
    } else if (!pausedForTimeout) {
      resume();
    }
  }
}
