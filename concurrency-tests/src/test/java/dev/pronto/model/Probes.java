package dev.pronto.model;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.function.Fn;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;

/** Small parts that the models share. */
final class Probes {
  /** What {@link #resultOf} gives for cancelled work, and for those who waited on it. */
  static final String CANCELLED = "cancelled";

  private Probes() {}

  /** Returns the value, the failure or {@link #CANCELLED} of something that must have settled. */
  static Object resultOf(Async<?> async) {
    assertTrue(async.isSettled(), "it is still waiting");
    return blockOn(async);
  }

  /** Waits for the value, the failure or {@link #CANCELLED}. */
  static Object blockOn(Async<?> async) {
    try {
      return async.block();
    } catch (CancellationException cancelled) {
      return CANCELLED;
    } catch (RuntimeException failure) {
      return failure;
    }
  }

  /** Returns a function that adds one, and counts its calls. */
  static Fn<Integer, Integer> plusOne(AtomicInteger calls) {
    return value -> {
      calls.incrementAndGet();
      return value + 1;
    };
  }

  /** Returns a completer that lets cancellation through, and counts how often it came. */
  static Completer<Integer> abortable(AtomicInteger aborts) {
    Completer<Integer> completer = new Completer<>();
    completer.whenCancelled(aborts::incrementAndGet);
    return completer;
  }

  /** Carries something from a thread to the final checks. */
  static final class Box<A> {
    A value;
  }
}
