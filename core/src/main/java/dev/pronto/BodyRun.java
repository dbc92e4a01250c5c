package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.spi.Scheduler;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The handle of a body that may block. It has nothing to drive or to clean up (rule 16). */
final class BodyRun<A extends @Nullable Object> extends Run<A> {
  private BodyRun(Scheduler scheduler) {
    super(scheduler, null, false);
  }

  static <A extends @Nullable Object> Running<A> launch(Callable<? extends A> body) {
    BodyRun<A> run = new BodyRun<>(Schedulers.current().withCallerContext());
    run.scheduler.runStarted(run);
    try {
      run.scheduler.executeBlocking(() -> run.evaluate(body));
    } catch (Throwable rejected) {
      run.end(new Failure(rejected));
    }
    return run;
  }

  private void evaluate(Callable<? extends A> body) {
    Object result = result();
    if (result == null) {
      try {
        result = encode(Schedulers.within(scheduler, body));
      } catch (Throwable thrown) {
        result = new Failure(thrown);
      }
    }
    end(result);
  }

  @Override
  public void cancel() {
    complete(Failure.STOPPED);
  }

  @Override
  public void cancel(Consumer<? super Throwable> onCleanupFailure) {
    requireNonNull(onCleanupFailure, "onCleanupFailure");
    cancel();
  }

  @Override
  String describeWait(int levels) {
    return "its body";
  }
}
