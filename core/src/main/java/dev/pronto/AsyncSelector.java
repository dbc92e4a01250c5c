package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.internal.SpinLock;
import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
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
  private final SpinLock lock = new SpinLock();
  private final BitSet armed = new BitSet();
  private final BitSet ready = new BitSet();
  private final List<@Nullable Run<A>> runs = new ArrayList<>();
  private final LinkedHashSet<Runnable> waiting = new LinkedHashSet<>();
  private int next;
  private int reserved;
  private boolean closed;

  private final Completer<Running<Void>> stopped = new Completer<>();
  private final Scheduler scheduler = Schedulers.current();

  AsyncSelector(List<Async<? extends A>> inputs) {
    inputs.forEach(input -> runs.add(null));
    for (int i = 0; i < inputs.size(); i++) {
      Async<? extends A> input = inputs.get(i);
      replace(i, () -> input);
    }
  }

  /** Returns the number of slots, armed or not. It never changes. */
  public int size() {
    return runs.size();
  }

  /** Returns whether a slot holds a value that no selection has taken. */
  public boolean isArmed(int index) {
    checkIndex(index);
    lock.lock();
    boolean isArmed = armed.get(index) && !closed;
    lock.unlock();
    return isArmed;
  }

  /**
   * Arms a slot that is disarmed. Calls {@code next} now, with no lock held and only if the slot
   * can be armed, and starts its result on the selector's scheduler. If it throws or returns null,
   * the selection that takes the slot fails.
   *
   * @throws IllegalStateException if the slot is armed or the selector has been shut down
   */
  public void replace(int index, Callable<? extends Async<? extends A>> next) {
    checkIndex(index);
    requireNonNull(next, "next");
    lock.lock();
    try {
      if (closed) {
        throw closedFailure();
      }
      if (armed.get(index)) {
        throw new IllegalStateException("selector slot " + index + " is already armed");
      }
      armed.set(index);
      reserved++;
    } finally {
      lock.unlock();
    }
    Async<A> input =
        Carrier.make(() -> requireNonNull(next.call(), "selector input returned null Async"));
    Run<A> run = Run.start(input, scheduler, false);
    lock.lock();
    runs.set(index, run);
    boolean lastToArm = --reserved == 0 && closed;
    lock.unlock();
    if (lastToArm) {
      stopSlots();
    }
    run.whenSettled(() -> markReady(index));
  }

  private void markReady(int index) {
    lock.lock();
    ready.set(index);
    unlockAndWakeOne();
  }

  /** Restores E1. */
  private void unlockAndWakeOne() {
    Runnable first = ready.isEmpty() || waiting.isEmpty() ? null : waiting.iterator().next();
    lock.unlock();
    if (first != null) {
      first.run();
    }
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
   * Closes the selector and cancels its slots now. Returns a value that settles when their cleanup
   * is over, and fails if that failed. Harmless to repeat.
   */
  public Async<Void> shutdown() {
    lock.lock();
    boolean stop = !closed && reserved == 0;
    closed = true;
    List<Runnable> selections = new ArrayList<>(waiting);
    lock.unlock();
    if (stop) {
      stopSlots();
    }
    selections.forEach(Runnable::run);
    return stopped.flatMap(stopping -> stopping);
  }

  /** Runs once, when the selector is closed and no slot is reserved, so the slots are still. */
  private void stopSlots() {
    List<Running<A>> losers = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Run<A> run = runs.set(i, null);
      if (run != null) {
        losers.add(run);
      }
    }
    stopped.succeed(Tasks.stopAll(losers).start(scheduler));
  }

  /** Does what {@link #shutdown} does, without waiting. A failure of the cleanup is reported. */
  @Override
  public void cancel() {
    lock.lock();
    boolean first = !closed;
    lock.unlock();
    if (first) {
      Run.start(shutdown(), scheduler, true);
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

  private final class Selection extends Pollable<Selected<A>> {
    private @Nullable Runnable waker;

    @Override
    public Async<Selected<A>> poll(Runnable onComplete) {
      waker = onComplete;
      lock.lock();
      if (closed) {
        waiting.remove(onComplete);
        lock.unlock();
        return Async.fail(closedFailure());
      }
      int after = ready.nextSetBit(next);
      int index = after >= 0 ? after : ready.nextSetBit(0);
      if (index < 0) {
        waiting.add(onComplete);
        lock.unlock();
        return this;
      }
      Run<A> winner = Unchecked.present(runs.set(index, null));
      ready.clear(index);
      armed.clear(index);
      next = index + 1;
      waiting.remove(onComplete);
      unlockAndWakeOne();
      return winner.map(value -> new Selected<>(index, value));
    }

    @Override
    public void cancel() {
      lock.lock();
      waiting.remove(waker);
      unlockAndWakeOne();
    }

    @Override
    String describe() {
      return "a selector";
    }
  }
}
