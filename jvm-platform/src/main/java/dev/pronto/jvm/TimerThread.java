package dev.pronto.jvm;

import dev.pronto.spi.Scheduler;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that fires timers.
 *
 * <p>Most timers are deadlines that are dropped long before they are due. {@code
 * ScheduledThreadPoolExecutor} wakes its thread each time the earliest timer changes; this one is
 * woken only for a timer that is due before it would wake anyway.
 */
final class TimerThread extends Thread {
  private static final long ORIGIN = System.nanoTime();

  private static final ReentrantLock LOCK = new ReentrantLock();

  // All under LOCK.
  private static final TreeSet<Alarm> ALARMS = new TreeSet<>();
  private static @Nullable TimerThread thread;
  private static long alarmsSet;

  /** The thread looks at the timers again no later than this. */
  private static long nextLook = Long.MAX_VALUE;

  private TimerThread() {
    super(null, null, "pronto-timer", 0, false);
    setDaemon(true);
  }

  static long now() {
    return System.nanoTime() - ORIGIN;
  }

  static Scheduler.Timer set(long deadline, Runnable wake) {
    Alarm alarm;
    Thread late = null;
    LOCK.lock();
    try {
      if (thread == null) {
        TimerThread started = new TimerThread();
        started.start();
        thread = started;
      }
      alarm = new Alarm(deadline, alarmsSet++, wake);
      ALARMS.add(alarm);
      if (deadline < nextLook) {
        nextLook = deadline;
        late = thread;
      }
    } finally {
      LOCK.unlock();
    }
    LockSupport.unpark(late);
    return alarm;
  }

  @Override
  public void run() {
    while (true) {
      fireOrWait(); // A method of its own, so that no fired timer is held while parked.
    }
  }

  private static void fireOrWait() {
    Alarm due = null;
    long now = now();
    long wait;
    LOCK.lock();
    try {
      long earliest = ALARMS.isEmpty() ? Long.MAX_VALUE : ALARMS.first().deadline;
      if (earliest <= now) {
        due = ALARMS.pollFirst();
      }
      // A look that is already planned stands, or timers set and dropped at once would each wake
      // it.
      nextLook = nextLook > now ? Math.min(nextLook, earliest) : earliest;
      wait = nextLook - now;
    } finally {
      LOCK.unlock();
    }
    if (due == null) {
      Thread.interrupted(); // Or parking would spin.
      LockSupport.parkNanos(wait);
      return;
    }
    try {
      due.wake.run();
    } catch (Throwable broken) {
      JvmScheduler.common().execute(() -> JvmScheduler.common().report(broken));
    }
  }

  private static final class Alarm implements Scheduler.Timer, Comparable<Alarm> {
    final long deadline;
    final long order;
    final Runnable wake;

    Alarm(long deadline, long order, Runnable wake) {
      this.deadline = deadline;
      this.order = order;
      this.wake = wake;
    }

    @Override
    public int compareTo(Alarm other) {
      return deadline != other.deadline
          ? Long.compare(deadline, other.deadline)
          : Long.compare(order, other.order);
    }

    @Override
    public void drop() {
      LOCK.lock();
      try {
        ALARMS.remove(this);
      } finally {
        LOCK.unlock();
      }
    }
  }
}
