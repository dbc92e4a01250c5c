package dev.pronto;

import dev.pronto.spi.Platform;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A node that any thread may settle, and that wakes its waiters in the order they came. */
abstract class Promise extends Node {
  // waiters       add                remove           complete
  // null          the waiter         impossible       CLOSED
  // one waiter    a list of both     null             CLOSED, wake it
  // a WaiterList  in the list        in the list      CLOSED, wake them all
  // CLOSED        refused            nothing to do    refused
  //
  // P1. Only the thread whose CAS enters CLOSED publishes a result, and it does so at once. Whoever
  //     is refused waits those few instructions, so a refusal implies a visible result.
  // P2. A waiter is either refused or woken, never neither.
  // P3. The last waiter can close the promise in the same atomic step in which it leaves, so a
  //     consumer that arrives meanwhile either keeps the work alive or finds it cancelled.
  private volatile @Nullable Waiter waiters;

  private static final Waiter CLOSED = () -> {};

  private static final AtomicReferenceFieldUpdater<Promise, @Nullable Waiter> WAITERS =
      AtomicReferenceFieldUpdater.newUpdater(Promise.class, Waiter.class, "waiters");

  /** Where a waiter stands with a promise. In a {@link WaiterList}, it is the waiter's link. */
  static final class Standing extends Ring<Waiter> {
    /** Not a waiter. */
    static final Standing ABSENT = new Standing();

    /** Came when there was no other waiter, so before any list. */
    static final Standing FOUNDER = new Standing();

    /** Cancelled, but waiting for the producer to answer. */
    static final Standing STAYING = new Standing();
  }

  /** What the last waiter does when it is cancelled. A later one overrides an earlier. */
  enum LastWaiter {
    LEAVES,
    CLOSES,
    STAYS
  }

  /** Settles this promise unless it has been. */
  final boolean complete(Object result) {
    Waiter seen;
    do {
      seen = waiters;
      if (seen == CLOSED) {
        awaitResult();
        return false;
      }
    } while (!WAITERS.compareAndSet(this, seen, CLOSED));
    publish(result);
    if (seen != null) {
      seen.wake();
    }
    return true;
  }

  /** Returns the result of a promise that has been closed (P1). */
  final Object awaitResult() {
    Object result;
    for (int attempts = 0; (result = result()) == null; attempts++) {
      Platform.active().backOff(attempts);
    }
    return result;
  }

  /** Adds a waiter, or returns {@link Standing#ABSENT} if the result is there. */
  final Standing add(Waiter waiter) {
    while (true) {
      Waiter seen = waiters;
      if (seen == null) {
        if (WAITERS.compareAndSet(this, null, waiter)) {
          waiterCame();
          return Standing.FOUNDER;
        }
      } else if (seen == CLOSED) {
        awaitResult();
        return Standing.ABSENT;
      } else if (seen instanceof WaiterList list) {
        Standing standing = list.add(waiter);
        if (standing != Standing.ABSENT) {
          waiterCame();
          return standing;
        }
      } else {
        WAITERS.compareAndSet(this, seen, new WaiterList(this, seen));
      }
    }
  }

  /** Called after a waiter has been added. It must not throw. */
  void waiterCame() {}

  final boolean hasWaiters() {
    Waiter seen = waiters;
    return seen instanceof WaiterList list ? !list.isEmpty() : seen != null && seen != CLOSED;
  }

  /**
   * Removes a waiter, unless it is the last and {@code ifLast} says otherwise (P3).
   *
   * @return what the waiter did, or null if the result came first
   */
  final @Nullable LastWaiter remove(Standing standing, LastWaiter ifLast) {
    while (true) {
      Waiter seen = waiters;
      if (seen == CLOSED) {
        return null;
      }
      if (seen instanceof WaiterList list) {
        return list.remove(standing, ifLast);
      }
      if (ifLast == LastWaiter.STAYS
          || WAITERS.compareAndSet(this, seen, ifLast == LastWaiter.CLOSES ? CLOSED : null)) {
        return ifLast;
      }
    }
  }

  final boolean isOpen(WaiterList list) {
    return waiters == list;
  }

  final boolean tryClose(WaiterList list) {
    return WAITERS.compareAndSet(this, list, CLOSED);
  }

  /** Makes sure that a strand is a waiter, and returns false if the result is there instead. */
  final boolean admit(Strand strand) {
    if (strand.standing == Standing.ABSENT) {
      strand.standing = add(strand);
    }
    return strand.standing != Standing.ABSENT;
  }

  /** Lets a strand go without cancelling anything; its heir, if any, waits in its place. */
  final void dismiss(Strand strand, @Nullable Strand heir) {
    if (strand.standing != Standing.ABSENT) {
      if (heir != null) {
        admit(heir);
      }
      remove(strand.standing, LastWaiter.LEAVES);
    }
  }

  @Override
  final @Nullable Object await(Strand strand) {
    if (!admit(strand)) {
      return result();
    }
    return strand.isCancelled() && strand.standing != Standing.STAYING ? cancelWait(strand) : null;
  }

  /** Ends the wait of a cancelled strand, or returns null if it must go on. */
  @Nullable Object cancelWait(Strand strand) {
    return remove(strand.standing, LastWaiter.LEAVES) == null ? awaitResult() : Failure.STOPPED;
  }
}
