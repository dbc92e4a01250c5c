package dev.pronto.stream;

import dev.pronto.Async;
import org.jspecify.annotations.Nullable;

/** What a {@link Cursor} gives when it has no element. Users cannot make one, so none is data. */
final class Signal {
  enum Kind {
    /** No element this time. Pull again. */
    SKIP,
    /** No more elements. Every later pull says the same. */
    END,
    /** The stream ended with the typed error in {@link #value}. Do not pull again. */
    ERROR,
    /** Drive {@link #awaited} to its end, pass its value to {@link #arrive}, then pull again. */
    WAIT,
    /**
     * A WAIT that has had no effect unless it completes. The puller may therefore cancel it and
     * pull again, which asks anew.
     */
    REPEATABLE_WAIT
  }

  static final Signal SKIP = new Signal(Kind.SKIP, null);
  static final Signal END = new Signal(Kind.END, null);

  final Kind kind;
  private @Nullable Object value;
  private boolean arrived;

  private Signal(Kind kind, @Nullable Object value) {
    this.kind = kind;
    this.value = value;
  }

  static Signal error(@Nullable Object error) {
    return new Signal(Kind.ERROR, error);
  }

  static Signal waitFor(Async<?> awaited) {
    return new Signal(Kind.WAIT, awaited);
  }

  static Signal repeatableWaitFor(Async<?> awaited) {
    return new Signal(Kind.REPEATABLE_WAIT, awaited);
  }

  boolean isWait() {
    return kind == Kind.WAIT || kind == Kind.REPEATABLE_WAIT;
  }

  /** What a wait is for, until it has arrived. */
  Async<?> awaited() {
    return Cursor.cast(value);
  }

  /** Ends a wait. Only the puller calls this, between pulls, so it needs no lock. */
  void arrive(@Nullable Object result) {
    value = result;
    arrived = true;
  }

  boolean hasArrived() {
    return arrived;
  }

  /** The typed error, or the result of a wait that has arrived. */
  @Nullable Object value() {
    return value;
  }
}
