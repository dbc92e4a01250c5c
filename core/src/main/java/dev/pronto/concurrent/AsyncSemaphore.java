package dev.pronto.concurrent;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.spi.SpinLock;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Bounds how much work runs at once. With one permit it is a mutex, and not a re-entrant one.
 *
 * <p>Waiters hold no thread and get their permits in the order in which they began to wait. Any
 * number of threads may share a semaphore.
 */
public final class AsyncSemaphore {
  private final SpinLock lock = new SpinLock();
  private final Supply permits;

  /**
   * Makes a semaphore with all its permits free.
   *
   * @throws IllegalArgumentException if {@code permits} is below 1
   */
  public AsyncSemaphore(int permits) {
    if (permits < 1) {
      throw new IllegalArgumentException("permits must be at least 1, but was " + permits);
    }
    this.permits = new Supply(permits);
  }

  /**
   * Runs {@code work} while holding a permit. Nothing happens now: when the result is first driven
   * it waits for a permit, then calls {@code work}. The permit is free again before the result
   * appears, whether the work succeeded or failed.
   *
   * <p><b>Cancellation.</b> A cancelled waiter leaves the line, holds no permit and never calls
   * {@code work}. Cancelled work keeps its permit until its cleanup is over.
   */
  public <A extends @Nullable Object> Async<A> withPermit(
      Callable<? extends Async<? extends A>> work) {
    return new Guarded<A>(requireNonNull(work, "work"));
  }

  /** The number of permits that nobody holds at this moment. */
  public int available() {
    lock.lock();
    int free = permits.free();
    lock.unlock();
    return free;
  }

  private Async<Void> release() {
    lock.lock();
    permits.add();
    unlockAndWake();
    return Async.done();
  }

  private void unlockAndWake() {
    Runnable next = permits.nextWake();
    lock.unlock();
    Supply.wake(next);
  }

  private final class Guarded<A extends @Nullable Object> extends Supply.Waiter<A> {
    private final Callable<? extends Async<? extends A>> work;

    Guarded(Callable<? extends Async<? extends A>> work) {
      this.work = work;
    }

    @Override
    public Async<A> poll(Runnable onComplete) {
      lock.lock();
      boolean held = permits.take(this, onComplete);
      unlockAndWake();
      if (!held) {
        return this;
      }
      Async<A> begun = begin();
      if (!begun.isSettled()) {
        return begun.ensuring(AsyncSemaphore.this::release);
      }
      var unused = release();
      return begun;
    }

    private Async<A> begin() {
      try {
        return Async.widen(requireNonNull(work.call(), "withPermit's work returned null"));
      } catch (Throwable thrown) {
        return Async.fail(thrown);
      }
    }

    @Override
    public void cancel() {
      lock.lock();
      permits.leave(this);
      unlockAndWake();
    }
  }
}
