package dev.pronto;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Starts children that cannot outlive the {@link Async#scoped} call that made this scope. */
public interface Scope {
  /**
   * Calls {@code child} now and starts its result on the scope's scheduler. May be called from any
   * thread, and by a child. If the child fails, the scope cancels its body and its other children,
   * and then fails.
   *
   * <p><b>Cancellation.</b> Cancelling the handle stops this child alone. If the scope is already
   * being cancelled, {@code child} is not called and the handle ends as cancelled.
   *
   * @throws IllegalStateException if the scope has ended
   */
  <A extends @Nullable Object> Running<A> fork(Callable<? extends Async<? extends A>> child);
}
