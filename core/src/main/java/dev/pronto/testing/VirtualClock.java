package dev.pronto.testing;

import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** The time and the timers of a {@link TestScheduler}. */
final class VirtualClock extends SpinLock {
  /** The timers of each instant, in the order they were set. */
  private final TreeMap<Long, Set<Alarm>> alarms = new TreeMap<>();

  private volatile long now;
  private int pendingTimers;

  private final class Alarm implements Scheduler.Timer {
    final long instant;
    final Runnable wake;

    Alarm(long instant, Runnable wake) {
      this.instant = instant;
      this.wake = wake;
    }

    @Override
    public void drop() {
      lock();
      Set<Alarm> together = alarms.get(instant);
      if (together != null && together.remove(this)) {
        pendingTimers--;
        if (together.isEmpty()) {
          alarms.remove(instant);
        }
      }
      unlock();
    }
  }

  long now() {
    return now;
  }

  void moveTo(long instant) {
    now = Math.max(now, instant);
  }

  int pendingTimers() {
    return pendingTimers;
  }

  Scheduler.Timer set(long deadline, Runnable wake) {
    Alarm alarm = new Alarm(Math.max(deadline, now), wake);
    lock();
    alarms.computeIfAbsent(alarm.instant, instant -> new LinkedHashSet<>()).add(alarm);
    pendingTimers++;
    unlock();
    return alarm;
  }

  /** Moves to the next instant that has timers and fires them all, unless it is after the limit. */
  boolean fireNext(long latest) {
    List<Alarm> due = new ArrayList<>();
    lock();
    if (!alarms.isEmpty() && alarms.firstKey() <= latest) {
      Long instant = alarms.firstKey();
      due.addAll(alarms.remove(instant));
      pendingTimers -= due.size();
      moveTo(instant);
    }
    unlock();
    due.forEach(alarm -> alarm.wake.run());
    return !due.isEmpty();
  }
}
