package dev.pronto.concurrent;

import dev.pronto.Pollable;
import org.jspecify.annotations.Nullable;

/**
 * A count of like units (permits, elements or free places) and the line of those who wait for one.
 * The owner's lock guards every call, and wakers are run after it is released.
 *
 * <p>Nothing is ever handed to a waiter. It is woken and takes its unit in its own {@code poll},
 * the one moment at which it is sure to complete, so a cancelled waiter has nothing to give back.
 */
final class Supply {
  // waiter   take(): may take   take(): may not   nextWake(): first, unit free   leave()
  // OUT      OUT, has a unit    ASLEEP            impossible                     no change
  // ASLEEP   OUT, has a unit    no change         WOKEN                          OUT
  // WOKEN    OUT, has a unit    ASLEEP            no change                      OUT
  //
  // I1. Of those in line only the first may take, so waiters are served in order.
  // I2. A newcomer may take only a unit that no waiter needs. Nobody starves, and a busy sender
  //     does not have to go to the back of the line for each element.
  // I3. The owner calls nextWake() after every change, so if a unit is free or none will ever be,
  //     the first in line is WOKEN. That is how one who takes or leaves passes the wake on.
  private enum State {
    OUT,
    ASLEEP,
    WOKEN
  }

  /** An operation that needs one unit, and its own link in the line. */
  abstract static class Waiter<A extends @Nullable Object> extends Pollable<A> {
    private State state = State.OUT;
    private @Nullable Runnable waker;
    private @Nullable Waiter<?> ahead;
    private @Nullable Waiter<?> behind;
  }

  private int free;
  private boolean closed;
  private int waiting;
  private @Nullable Waiter<?> first;
  private @Nullable Waiter<?> last;

  Supply(int free) {
    this.free = free;
  }

  int free() {
    return free;
  }

  /** Adds a unit, unless closed. */
  void add() {
    if (!closed) {
      free++;
    }
  }

  /** Stops the supply. What is free can still be taken. */
  void close() {
    closed = true;
  }

  /** Stops the supply and withdraws what is free. */
  void closeAndEmpty() {
    closed = true;
    free = 0;
  }

  /** Whether no unit is free and none will be. */
  boolean isExhausted() {
    return closed && free == 0;
  }

  /** Takes a unit for someone who will not wait (I2). */
  boolean tryTake() {
    if (free <= waiting) {
      return false;
    }
    free--;
    return true;
  }

  /** Takes a unit, or else keeps {@code waiter} in line unless the supply is exhausted. */
  boolean take(Waiter<?> waiter, Runnable waker) {
    if (waiter.state == State.OUT) {
      if (tryTake()) {
        return true;
      }
      join(waiter);
    } else if (waiter == first && free > 0) { // I1
      leave(waiter);
      free--;
      return true;
    }
    waiter.state = State.ASLEEP;
    waiter.waker = waker;
    if (isExhausted()) {
      leave(waiter);
    }
    return false;
  }

  private void join(Waiter<?> waiter) {
    waiter.ahead = last;
    if (last == null) {
      first = waiter;
    } else {
      last.behind = waiter;
    }
    last = waiter;
    waiting++;
  }

  /** Takes {@code waiter} out of the line, if it is in it. */
  void leave(Waiter<?> waiter) {
    if (waiter.state == State.OUT) {
      return;
    }
    if (waiter.ahead == null) {
      first = waiter.behind;
    } else {
      waiter.ahead.behind = waiter.behind;
    }
    if (waiter.behind == null) {
      last = waiter.ahead;
    } else {
      waiter.behind.ahead = waiter.ahead;
    }
    waiter.ahead = null;
    waiter.behind = null;
    waiter.waker = null;
    waiter.state = State.OUT;
    waiting--;
  }

  /** The waker that I3 calls for, if any. Pass it to {@link #wake} once the lock is released. */
  @Nullable Runnable nextWake() {
    Waiter<?> next = first;
    if (next == null || next.state == State.WOKEN || (free == 0 && !closed)) {
      return null;
    }
    next.state = State.WOKEN;
    return next.waker;
  }

  static void wake(@Nullable Runnable waker) {
    if (waker != null) {
      waker.run();
    }
  }
}
