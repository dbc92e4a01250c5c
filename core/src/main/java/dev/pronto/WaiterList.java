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

  /** The ends of a ring; it holds no waiter. */
  private final Cell ring = new Cell(null);

  /** The cell of the waiter who came before the list, and so does not know it. */
  private @Nullable Cell founder;

  private static final class Cell extends Standing {
    final @Nullable Waiter waiter;
    Cell previous = this;
    Cell next = this;

    Cell(@Nullable Waiter waiter) {
      this.waiter = waiter;
    }
  }

  WaiterList(Promise promise, Waiter first) {
    this.promise = promise;
    this.founder = append(new Cell(first));
  }

  private Cell append(Cell cell) {
    cell.previous = ring.previous;
    cell.next = ring;
    ring.previous.next = cell;
    ring.previous = cell;
    return cell;
  }

  /** Adds a waiter, or returns {@link Standing#ABSENT} if the promise has closed. */
  Standing add(Waiter waiter) {
    Cell cell = new Cell(waiter);
    lock();
    Standing standing = promise.isOpen(this) ? append(cell) : Standing.ABSENT;
    unlock();
    return standing;
  }

  boolean isEmpty() {
    lock();
    boolean empty = ring.next == ring;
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
      LastWaiter action = ring.next == ring.previous ? ifLast : LastWaiter.LEAVES;
      if (action == LastWaiter.CLOSES) {
        return promise.tryClose(this) ? action : null;
      }
      if (action == LastWaiter.LEAVES) {
        Cell cell = standing instanceof Cell own ? own : Unchecked.present(founder);
        cell.previous.next = cell.next;
        cell.next.previous = cell.previous;
        if (cell == founder) {
          founder = null;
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
    Cell cell = ring.next;
    unlock();
    for (; cell != ring; cell = cell.next) {
      Unchecked.present(cell.waiter).wake();
    }
  }
}
