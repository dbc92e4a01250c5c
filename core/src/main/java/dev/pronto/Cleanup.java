package dev.pronto;

import dev.pronto.internal.Failures;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Attaches cleanup failures to the result that is being delivered (rule 19). */
final class Cleanup {
  private Cleanup() {}

  /**
   * Suppresses {@code failures} on {@code result} if that is a failure with room for them, and
   * gives the rest to {@code otherwise}.
   *
   * @return the result to deliver
   */
  static Object deliver(Object result, @Nullable Failures failures, Consumer<Failures> otherwise) {
    if (failures != null && result instanceof Failure failure && failure != Failure.STOPPED) {
      Throwable cause = failure.cause();
      failures = failures.suppressOn(cause);
      result = new Failure(cause);
    }
    if (failures != null) {
      otherwise.accept(failures);
    }
    return result;
  }

  /** Does the same for an operator that runs inside {@code strand}, or at once if that is null. */
  static Object deliver(@Nullable Strand strand, Object result, @Nullable Failures failures) {
    return strand != null
        ? strand.afterCleanup(result, failures)
        : deliver(result, failures, left -> left.reportTo(null, Schedulers.current()));
  }
}
