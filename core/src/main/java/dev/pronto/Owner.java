package dev.pronto;

import dev.pronto.internal.Failures;
import org.jspecify.annotations.Nullable;

/** A wait on a run that, unlike any other, passes a cancellation into it and joins it (rule 15). */
final class Owner extends Work {
  private final Run<?> run;
  private @Nullable Waker waker;
  private boolean told;

  /** Written by the run before it settles. */
  private @Nullable Failures cleanupFailures;

  private Owner(Run<?> run) {
    this.run = run;
  }

  static Async<?> of(Run<?> run) {
    return run.isSettled() ? run : Carrier.of(new Owner(run));
  }

  @Override
  @Nullable Object proceed(Strand strand, @Nullable Object input) {
    if (waker == null) {
      waker = new Waker(strand);
      run.whenSettled(waker::run);
    }
    if (strand.isCancelled() && !told) {
      told = true;
      run.cancel(failure -> cleanupFailures = new Failures(failure));
    }
    waker.take(strand);
    Object result = run.result();
    if (result == null) {
      return null;
    }
    waker.close();
    strand.keep(cleanupFailures);
    return strand.see(result);
  }

  @Override
  String describe() {
    return run.describe();
  }
}
