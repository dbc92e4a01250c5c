package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A repeatable wait on a fixed number of slots, for fan-in that lasts. Each armed slot holds a
 * started value, which makes progress whether or not a selection is waiting. A selection takes one
 * slot that has ended and disarms it. The search begins after the previous winner, so no slot is
 * starved. Any thread may call any method.
 *
 * @param <A> the slots' value
 */
public final class AsyncSelector<A extends @Nullable Object> implements Cancelable {
  // slot       replace     its value ends   select     shutdown
  // disarmed   reserved    impossible       skipped    stays
  // reserved   refused     impossible       skipped    its value is cancelled once it is made
  // running    refused     ready            skipped    cancelled and joined
  // ready      refused     impossible       disarmed   dropped
  //
  // E1. While a slot is ready and selections wait, at least one of them has been woken.
  // E2. A slot is reserved until it waits on its value, so shutdown never meets one half made.
  private final SpinLock lock = new SpinLock();
  private final int size;

  /** Null where disarmed. It grows only as far as the highest slot that has been armed. */
  private final List<@Nullable Slot> slots = new ArrayList<>();

  private final IndexSet ready = new IndexSet();

  /** The wakers of the selections that wait. */
  private final Ring<Runnable> waiting = new Ring<>();

  /** Whether a selection would end at once. Written under the lock, and read without it. */
  private volatile boolean selectable;

  private int next;
  private int reserved;
  private boolean closed;

  private final Completer<Running<Void>> stopped = new Completer<>();
  private final Scheduler scheduler = Schedulers.current();

  AsyncSelector(int size) {
    if (size < 0) {
      throw new IllegalArgumentException("size must be at least 0, but was " + size);
    }
    this.size = size;
  }

  AsyncSelector(List<Async<? extends A>> inputs) {
    this(inputs.size());
    for (int i = 0; i < inputs.size(); i++) {
      Async<? extends A> input = inputs.get(i);
      replace(i, () -> input);
    }
  }

  /** Returns the number of slots, armed or not. It never changes. */
  public int size() {
    return size;
  }

  /** Returns whether a slot holds a value that no selection has taken. */
  public boolean isArmed(int index) {
    checkIndex(index);
    lock.lock();
    boolean isArmed = holds(index) && !closed;
    lock.unlock();
    return isArmed;
  }

  private boolean holds(int index) {
    return index < slots.size() && slots.get(index) != null;
  }

  /**
   * Arms a slot that is disarmed. Calls {@code next} now, with no lock held and only if the slot
   * can be armed, and starts its result on the selector's scheduler. If it throws or returns null,
   * or the scheduler cannot start the result, the selection that takes the slot fails.
   *
   * @throws IllegalStateException if the slot is armed or the selector has been shut down
   */
  public void replace(int index, Callable<? extends Async<? extends A>> next) {
    checkIndex(index);
    requireNonNull(next, "next");
    Slot slot = new Slot(index);
    lock.lock();
    try {
      if (closed) {
        throw closedFailure();
      }
      if (holds(index)) {
        throw new IllegalStateException("selector slot " + index + " is already armed");
      }
      while (slots.size() <= index) {
        slots.add(null);
      }
      slots.set(index, slot);
      reserved++;
    } finally {
      lock.unlock();
    }
    slot.watch(make(next));
    lock.lock();
    boolean lastToArm = --reserved == 0 && closed;
    lock.unlock();
    if (lastToArm) {
      stopSlots();
    }
  }

  private Async<? extends A> make(Callable<? extends Async<? extends A>> next) {
    try {
      return requireNonNull(next.call(), "selector input returned null Async");
    } catch (Throwable thrown) {
      return Async.fail(thrown);
    }
  }

  private <B extends @Nullable Object> Run<B> start(Async<? extends B> work, boolean forgotten) {
    return Run.startOrFail(work, scheduler, forgotten);
  }

  /** Restores E1. */
  private void unlockAndWakeOne() {
    boolean anyReady = !ready.isEmpty();
    if (!closed && selectable != anyReady) {
      selectable = anyReady;
    }
    Runnable waker = anyReady && !waiting.isEmpty() ? waiting.next().item() : null;
    lock.unlock();
    if (waker != null) {
      waker.run();
    }
  }

  /** Disarms the next ready slot in turn, if there is one. The lock is held. */
  private @Nullable Slot takeReady() {
    int after = ready.next(next);
    int index = after >= 0 ? after : ready.next(0);
    if (index < 0) {
      return null;
    }
    ready.remove(index);
    next = index + 1;
    return slots.set(index, null);
  }

  /**
   * Returns a value that, when driven, waits for a slot to end, disarms it, and gives its index and
   * value, or its failure. It fails with {@link IllegalStateException} once the selector is shut
   * down.
   *
   * <p><b>Cancellation.</b> One that is cancelled, times out or loses a race has taken nothing.
   */
  public Async<Selected<A>> select() {
    return new Selection();
  }

  /**
   * Does now what {@link #select} does, if a slot has ended, and otherwise returns null. The slot's
   * failure is thrown as it is.
   *
   * @throws IllegalStateException if the selector has been shut down
   */
  public <E extends Exception> @Nullable Selected<A> trySelect() throws E {
    if (!selectable) {
      return null;
    }
    lock.lock();
    if (closed) {
      lock.unlock();
      throw closedFailure();
    }
    Slot winner = takeReady();
    unlockAndWakeOne();
    return winner == null ? null : winner.selected().<E>block();
  }

  /**
   * Closes the selector and cancels its slots now. Returns a value that settles when their cleanup
   * is over, and fails if that failed. Harmless to repeat.
   */
  public Async<Void> shutdown() {
    beginShutdown();
    return joined();
  }

  private Async<Void> joined() {
    return stopped.flatMap(stopping -> stopping);
  }

  /** Returns whether this call closed the selector. */
  private boolean beginShutdown() {
    lock.lock();
    if (closed) {
      lock.unlock();
      return false;
    }
    boolean stop = reserved == 0;
    closed = true;
    selectable = true;
    List<Runnable> selections = waiting.toList();
    lock.unlock();
    if (stop) {
      stopSlots();
    }
    selections.forEach(Runnable::run);
    return true;
  }

  /** Runs once, when the selector is closed and no slot is reserved, so the slots are still. */
  private void stopSlots() {
    List<Running<A>> losers = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.set(i, null);
      if (slot != null) {
        losers.add(slot.toRun());
      }
    }
    // An executor that rejects a task cancels its run, which must still join the cleanup.
    stopped.succeed(start(Tasks.stopAll(losers).uncancelable(), false));
  }

  /** Does what {@link #shutdown} does, without waiting. A failure of the cleanup is reported. */
  @Override
  public void cancel() {
    if (beginShutdown()) {
      start(joined().uncancelable(), true);
    }
  }

  private void checkIndex(int index) {
    if (index < 0 || index >= size()) {
      throw new IndexOutOfBoundsException(
          "index " + index + " is not a slot of this selector, whose size is " + size());
    }
  }

  private static IllegalStateException closedFailure() {
    return new IllegalStateException("selector is closed");
  }

  /** One arming of a slot. A completer or a run needs no driver, so it is watched directly. */
  private final class Slot implements Waiter {
    private final int index;

    /** The result of an input that had settled, which leaves nothing to watch. */
    private @Nullable Object settled;

    private @Nullable Promise watched;
    private @Nullable Run<A> ownRun;
    private Promise.Standing standing = Promise.Standing.ABSENT;

    Slot(int index) {
      this.index = index;
    }

    void watch(Async<? extends A> input) {
      settled = Carrier.resultOf(input);
      if (settled != null) {
        wake();
        return;
      }
      Promise promise;
      if (Carrier.nodeOf(input) instanceof Promise bare) {
        promise = bare;
      } else {
        ownRun = start(input, false);
        promise = ownRun;
      }
      watched = promise;
      standing = promise.add(this);
      if (standing == Promise.Standing.ABSENT) {
        wake();
      }
    }

    @Override
    public void wake() {
      lock.lock();
      ready.add(index);
      unlockAndWakeOne();
    }

    Async<Selected<A>> selected() {
      Object result = settled != null ? settled : Unchecked.present(watched).awaitResult();
      return Carrier.ofResult(
          result instanceof Failure
              ? Failure.seenFromOutside(result)
              : new Selected<>(index, Unchecked.<A>cast(Node.decode(result))));
    }

    /** Returns a run that is this slot's only hold on its value, for shutdown to cancel. */
    Run<A> toRun() {
      if (ownRun != null) {
        return ownRun;
      }
      if (settled != null) {
        return start(Carrier.<A>ofResult(settled), false);
      }
      Promise promise = Unchecked.present(watched);
      // First, because a run that cannot start cancels at once, and must then be the last consumer.
      promise.remove(standing, Promise.LastWaiter.LEAVES);
      return start(Carrier.<A>of(promise), false);
    }
  }

  private final class Selection extends Pollable<Selected<A>> {
    /** Set while this is waiting. */
    private @Nullable Ring<Runnable> place;

    @Override
    public Async<Selected<A>> poll(Runnable onComplete) {
      lock.lock();
      Slot winner = closed ? null : takeReady();
      if (winner == null && !closed) {
        if (place == null) {
          place = waiting.append(onComplete);
        }
        lock.unlock();
        return this;
      }
      leaveAndUnlock();
      return winner == null ? Async.fail(closedFailure()) : winner.selected();
    }

    @Override
    public void cancel() {
      lock.lock();
      leaveAndUnlock();
    }

    private void leaveAndUnlock() {
      if (place != null) {
        place.leave();
        place = null;
      }
      unlockAndWakeOne();
    }

    @Override
    String describe() {
      return "a selector";
    }
  }
}
