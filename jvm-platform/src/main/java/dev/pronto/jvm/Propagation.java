package dev.pronto.jvm;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How to carry one kind of context from thread to thread. */
record Propagation<C extends @Nullable Object>(
    Supplier<C> read, Function<? super C, ? extends AutoCloseable> enter) {

  /** Reads this thread's context, and returns the means to enter it on another. */
  Supplier<AutoCloseable> capture() {
    C captured = read.get();
    return () -> enter.apply(captured);
  }
}
