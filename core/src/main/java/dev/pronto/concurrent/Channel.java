package dev.pronto.concurrent;

import dev.pronto.Async;
import dev.pronto.spi.SpinLock;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A queue between any number of senders and receivers, on any threads. Each element goes to one
 * receiver, in the order in which the sends completed. Waiting senders, and waiting receivers, hold
 * no thread and are served in the order in which they began to wait.
 *
 * <p>A send or receive takes effect only when it is driven and only if it completes. One that loses
 * a race, times out or is cancelled has moved nothing. Like every {@code Async} it happens once:
 * call {@link #receive()} again for the next element.
 *
 * @param <A> the type of the elements, which may be null
 */
public final class Channel<A extends @Nullable Object> {
  /** Stands for a null element, which an ArrayDeque refuses. */
  private static final Object NULL = new Object();

  /** Stands in {@link Receive} for the lack of a value to give once the channel is drained. */
  private static final Object FAIL = new Object();

  // All guarded by lock. Whenever it is free, elements.free() == buffer.size(), and until the
  // channel is closed places.free() == capacity - buffer.size().
  private final SpinLock lock = new SpinLock();
  private final ArrayDeque<Object> buffer = new ArrayDeque<>();
  private final Supply elements = new Supply(0);
  private final Supply places;
  private volatile boolean closed;

  private Channel(int capacity) {
    places = new Supply(capacity);
  }

  /**
   * Makes a channel in which a send waits while {@code capacity} elements are buffered. The buffer
   * grows as it is used.
   *
   * @throws IllegalArgumentException if {@code capacity} is below 1
   */
  public static <A extends @Nullable Object> Channel<A> bounded(int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException("capacity must be at least 1, but was " + capacity);
    }
    return new Channel<>(capacity);
  }

  /** Makes a channel in which a send never waits, so only memory bounds a fast sender. */
  public static <A extends @Nullable Object> Channel<A> unbounded() {
    return new Channel<>(Integer.MAX_VALUE);
  }

  /**
   * Adds {@code value} once there is room. Nothing happens until the result is driven. It fails
   * with {@link ChannelClosedException} if the channel is closed first.
   *
   * <p><b>Cancellation.</b> Either the send succeeds or {@code value} was not added.
   */
  public Async<Void> send(A value) {
    return new Send(value);
  }

  /**
   * Adds {@code value} now if that needs no wait, as a callback must.
   *
   * @return false, with nothing added, if the channel is closed or has no room beyond what waiting
   *     senders need
   */
  public boolean trySend(A value) {
    lock.lock();
    try {
      boolean sent = places.tryTake();
      if (sent) {
        put(value);
      }
      return sent;
    } finally {
      unlockAndWake();
    }
  }

  /**
   * Removes the oldest element once there is one. Nothing happens until the result is driven. It
   * fails with {@link ChannelClosedException} once the channel is closed and empty.
   *
   * <p><b>Cancellation.</b> Either the receive succeeds or the element is still in the channel.
   */
  public Async<A> receive() {
    return new Receive(FAIL);
  }

  /** Like {@link #receive()}, but gives {@code whenClosed} once the channel is closed and empty. */
  public Async<A> receiveOr(A whenClosed) {
    return new Receive(wrap(whenClosed));
  }

  /**
   * Refuses further elements, those of waiting senders too. What is buffered can still be received.
   * Closing again does nothing.
   */
  public void close() {
    lock.lock();
    closed = true;
    places.closeAndEmpty();
    elements.close();
    unlockAndWake();
  }

  /** Whether {@link #close()} has been called. Elements may still be buffered. */
  public boolean isClosed() {
    return closed;
  }

  private void put(A value) {
    buffer.addLast(wrap(value));
    elements.add();
  }

  private void leave(Supply supply, Supply.Waiter<?> waiter) {
    lock.lock();
    supply.leave(waiter);
    unlockAndWake();
  }

  private void unlockAndWake() {
    Runnable receiver = elements.nextWake();
    Runnable sender = places.nextWake();
    lock.unlock();
    Supply.wake(receiver);
    Supply.wake(sender);
  }

  private static Object wrap(@Nullable Object value) {
    return value == null ? NULL : value;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only an A is ever wrapped.
  private A unwrap(Object wrapped) {
    return wrapped == NULL ? null : (A) wrapped;
  }

  private final class Send extends Supply.Waiter<Void> {
    private final A value;

    Send(A value) {
      this.value = value;
    }

    @Override
    public Async<Void> poll(Runnable onComplete) {
      lock.lock();
      try {
        if (places.take(this, onComplete)) {
          put(value);
          return Async.done();
        }
        if (!places.isExhausted()) {
          return this;
        }
      } finally {
        unlockAndWake();
      }
      return Async.fail(new ChannelClosedException("cannot send: the channel is closed"));
    }

    @Override
    public void cancel() {
      leave(places, this);
    }
  }

  private final class Receive extends Supply.Waiter<A> {
    private final Object whenClosed;

    Receive(Object whenClosed) {
      this.whenClosed = whenClosed;
    }

    @Override
    public Async<A> poll(Runnable onComplete) {
      Object received = null;
      lock.lock();
      if (elements.take(this, onComplete)) {
        received = buffer.removeFirst();
        places.add();
      } else if (elements.isExhausted()) {
        received = whenClosed;
      }
      unlockAndWake();
      if (received == null) {
        return this;
      }
      return received == FAIL
          ? Async.fail(
              new ChannelClosedException("cannot receive: the channel is closed and empty"))
          : Async.succeed(unwrap(received));
    }

    @Override
    public void cancel() {
      leave(elements, this);
    }
  }
}
