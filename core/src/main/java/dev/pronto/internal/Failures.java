package dev.pronto.internal;

import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Failures on their way to a primary failure or a reporter (rule 19). A linked list, so that nested
 * combinators can pass theirs outward at a cost that does not grow with depth. Not thread-safe.
 */
public final class Failures {
  /** How far the library fills an exception's suppressed list. */
  public static final int MOST_SUPPRESSED = 16;

  /** Shared values deliver one exception to many threads, which may all add to it. */
  private static final SpinLock SUPPRESSING = new SpinLock();

  private final Throwable failure;
  private @Nullable Failures next;

  /** Kept up to date in the first cell only. */
  private Failures last = this;

  /** Makes a list of one. */
  public Failures(Throwable failure) {
    this.failure = failure;
  }

  /** Joins two lists, either of which may be empty, and uses up both. */
  public static @Nullable Failures concat(@Nullable Failures first, @Nullable Failures second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    first.last.next = second;
    first.last = second.last;
    return first;
  }

  /** Returns the failures in order. */
  public List<Throwable> toList() {
    List<Throwable> all = new ArrayList<>();
    for (Failures cell = this; cell != null; cell = cell.next) {
      all.add(cell.failure);
    }
    return all;
  }

  /**
   * Hands the first failure to {@code reporter}, or else to {@code scheduler}, with the others
   * suppressed on it. Any that do not fit go to the scheduler one by one.
   */
  public void reportTo(@Nullable Consumer<? super Throwable> reporter, Scheduler scheduler) {
    Failures rest = next;
    while (rest != null && suppress(failure, rest.failure)) {
      rest = rest.next;
    }
    if (reporter == null) {
      report(failure, scheduler);
    } else {
      try {
        reporter.accept(failure);
      } catch (Throwable thrown) {
        report(failure, scheduler);
        if (!isSame(thrown, failure)) {
          report(thrown, scheduler);
        }
      }
    }
    for (; rest != null; rest = rest.next) {
      report(rest.failure, scheduler);
    }
  }

  /** Reports a failure without letting a broken reporter disturb the caller (rule 20). */
  public static void report(Throwable failure, Scheduler scheduler) {
    if (!tryReport(failure, scheduler)) {
      tryReport(failure, Platform.active().scheduler());
    }
  }

  private static boolean tryReport(Throwable failure, Scheduler scheduler) {
    try {
      scheduler.report(failure);
      return true;
    } catch (Throwable broken) {
      return false;
    }
  }

  /** Returns whether {@code primary} now carries {@code other}, or is it. */
  public static boolean suppress(Throwable primary, Throwable other) {
    if (isSame(primary, other)) {
      return true;
    }
    SUPPRESSING.lock();
    try {
      Throwable[] before = primary.getSuppressed();
      for (Throwable suppressed : before) {
        if (isSame(suppressed, other)) {
          return true;
        }
      }
      if (before.length >= MOST_SUPPRESSED) {
        return false;
      }
      primary.addSuppressed(other);
      return primary.getSuppressed().length > before.length; // Suppression can be turned off.
    } finally {
      SUPPRESSING.unlock();
    }
  }

  private static boolean isSame(Object a, Object b) {
    return a == b;
  }
}
