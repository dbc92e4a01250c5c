package dev.pronto;

import dev.pronto.Promise.LastWaiter;
import dev.pronto.Promise.Standing;
import dev.pronto.spi.SpinLock;
import org.jspecify.annotations.Nullable;

/**
 * The waiters of a promise that has had two at once. Any of them can leave in constant time.
 *
 * <p>The list changes only under its lock and while its promise is open. The thread that closes the
 * promise takes the lock once, after which nothing changes, and so can wake waiters outside it.
 */
final class WaiterList extends SpinLock implements Waiter {
  private final Promise promise;

  private final Ring<Waiter> line = new Ring<>();

  /** The link of the waiter who came before the list, and so does not know it. */
  private @Nullable Ring<Waiter> founder;

  WaiterList(Promise promise, Waiter first) {
    this.promise = promise;
    this.founder = line.append(first);
  }

  /** Adds a waiter, or returns {@link Standing#ABSENT} if the promise has closed. */
  Standing add(Waiter waiter) {
    Standing link = new Standing();
    lock();
    boolean open = promise.isOpen(this);
    if (open) {
      line.append(link, waiter);
    }
    unlock();
    return open ? link : Standing.ABSENT;
  }

  boolean isEmpty() {
    lock();
    boolean empty = line.isEmpty();
    unlock();
    return empty;
  }

  /** See {@link Promise#remove}. */
  @Nullable LastWaiter remove(Standing standing, LastWaiter ifLast) {
    lock();
    try {
      if (!promise.isOpen(this)) {
        return null;
      }
      LastWaiter action = line.hasSeveral() ? LastWaiter.LEAVES : ifLast;
      if (action == LastWaiter.CLOSES) {
        return promise.tryClose(this) ? action : null;
      }
      if (action == LastWaiter.LEAVES) {
        if (standing == Standing.FOUNDER) {
          Unchecked.present(founder).leave();
          founder = null;
        } else {
          standing.leave();
        }
      }
      return action;
    } finally {
      unlock();
    }
  }

  @Override
  public void wake() {
    lock();
    Ring<Waiter> link = line.next();
    unlock();
    for (; link != line; link = link.next()) {
      link.item().wake();
    }
  }
}
