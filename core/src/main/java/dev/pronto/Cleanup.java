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
      Failures left = null;
      for (Throwable each : failures.toList()) {
        if (Failures.suppress(cause, each)) {
          Riders.add(each);
        } else {
          left = Failures.concat(left, new Failures(each));
        }
      }
      result = new Failure(cause);
      failures = left;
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

  /**
   * Suppresses a sibling's own failure on {@code result} if there is room, and otherwise drops it,
   * but not the cleanup failures on it.
   *
   * @return the result to deliver
   */
  static Object deliverSibling(@Nullable Strand strand, Object result, Failure sibling) {
    if (result instanceof Failure failure && failure != Failure.STOPPED) {
      Throwable cause = failure.cause();
      if (Failures.suppress(cause, sibling.cause())) {
        return new Failure(cause);
      }
    }
    return deliver(strand, result, sibling.takeRiders());
  }
}
