package dev.pronto.harness;

import dev.pronto.Async;
import dev.pronto.Outcome;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the asynchronous part of a {@link ParityTest}. */
public final class Later {
  private @Nullable Async<?> work;
  private final StringBuilder trace = new StringBuilder();
  private boolean started;

  Later() {}

  /**
   * Makes the test pass or fail as {@code next} does. This returns at once: {@code next} is started
   * on the default scheduler once the test method has returned, after any given earlier.
   */
  public void await(Async<?> next) {
    Objects.requireNonNull(next, "next");
    if (started) {
      throw new IllegalStateException("Call Later.await before the test method returns.");
    }
    work = work == null ? next : work.andThen(next);
  }

  /**
   * Adds a line to a trace that must be the same in JavaScript as on the JVM. Call it at any time
   * before the test ends.
   */
  public void sameAsOnJvm(String line) {
    trace.append(line).append('\n');
  }

  String trace() {
    return trace.toString();
  }

  /** Starts the work, and gives {@code verdict} its failure, or null if it succeeds. */
  void start(Consumer<@Nullable Throwable> verdict) {
    started = true;
    if (work != null) {
      work.start().onSettled(outcome -> verdict.accept(failureOf(outcome)));
    } else if (trace.length() > 0) {
      verdict.accept(null);
    } else {
      throw new AssertionError("The test takes a Later but never called await on it.");
    }
  }

  private static @Nullable Throwable failureOf(Outcome<?> outcome) {
    if (outcome instanceof Outcome.Failed<?> failed) {
      return failed.cause();
    }
    return outcome instanceof Outcome.Succeeded
        ? null
        : new AssertionError("The awaited work was cancelled.");
  }
}
