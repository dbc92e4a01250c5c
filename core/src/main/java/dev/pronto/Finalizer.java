package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.internal.Failures;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Runs cleanup after its source, shielded from cancellation, and then gives the source's result.
 */
final class Finalizer extends Work {
  enum Kind {
    /** Runs after any result, and never changes it. */
    ENSURING,
    /** Runs only after a cancellation. */
    ON_CANCEL,
    /** Runs after any result; its failure replaces a value. */
    RELEASE
  }

  private Kind kind;
  private @Nullable Callable<? extends Async<?>> cleanup;

  /** The source's result, while the cleanup is pending. */
  private @Nullable Object held;

  private Finalizer(Kind kind, Callable<? extends Async<?>> cleanup) {
    this.kind = kind;
    this.cleanup = cleanup;
  }

  static <A extends @Nullable Object> Async<A> attach(
      Async<?> source, Kind kind, Callable<? extends Async<?>> cleanup) {
    Finalizer finalizer = new Finalizer(kind, cleanup);
    Object result = Carrier.resultOf(source);
    if (result == null) {
      finalizer.stackOn(Carrier.pendingNodeOf(source));
    } else {
      result = finalizer.cleanUp(null, Failure.seenFromOutside(result));
    }
    return result == null ? Carrier.of(finalizer) : Carrier.ofResult(result);
  }

  @Override
  @Nullable Object proceed(Strand strand, @Nullable Object input) {
    if (held != null) {
      return conclude(strand, held, present(input));
    }
    Object result = cleanUp(strand, present(input));
    if (result == null) {
      strand.waitOn(present(source));
      source = null;
    }
    return result;
  }

  /** Starts the cleanup. Returns the final result, or null with {@link #source} to wait on. */
  private @Nullable Object cleanUp(@Nullable Strand strand, Object result) {
    Callable<? extends Async<?>> make = present(cleanup);
    cleanup = null;
    if (kind == Kind.ON_CANCEL && result != Failure.STOPPED) {
      return result;
    }
    Async<?> cleaning = Carrier.make(make);
    Object cleaned = Carrier.resultOf(cleaning);
    if (cleaned != null) {
      return conclude(strand, result, cleaned);
    }
    held = result;
    source = new Shield(cleaning);
    return null;
  }

  private Object conclude(@Nullable Strand strand, Object result, Object cleaned) {
    held = null;
    if (!(cleaned instanceof Failure failure)) {
      return result;
    }
    Throwable cause = failure.cause();
    if (kind == Kind.RELEASE && !(result instanceof Failure)) {
      Riders.add(cause);
      return new Failure(cause);
    }
    return Cleanup.deliver(strand, result, new Failures(cause));
  }
}
