package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Decides which scheduler is used where none is named. */
public final class Schedulers {
  private static final Scheduler PLATFORM = Platform.active().scheduler();
  private static final AtomicReference<@Nullable Scheduler> INSTALLED = new AtomicReference<>();

  private Schedulers() {}

  /**
   * Returns the scheduler of the run, or of the call to {@link #within}, that the caller is inside;
   * failing that the installed default; failing that the platform's own.
   */
  public static Scheduler current() {
    return Ambient.get().scheduler();
  }

  /**
   * Replaces the default scheduler. Call it at start-up: runs that have started keep theirs.
   *
   * @throws IllegalStateException if one has been installed already
   */
  public static void install(Scheduler scheduler) {
    if (!INSTALLED.compareAndSet(null, requireNonNull(scheduler, "scheduler"))) {
      throw new IllegalStateException(
          "A default scheduler has already been installed. Install one once, at start-up, and pass"
              + " others to start(scheduler).");
    }
  }

  /**
   * Calls {@code body} now, on this thread, with {@code scheduler} as the current one. Returns its
   * value, or throws what it throws, unwrapped.
   */
  public static <A extends @Nullable Object> A within(Scheduler scheduler, Callable<A> body) {
    requireNonNull(scheduler, "scheduler");
    requireNonNull(body, "body");
    Ambient ambient = Ambient.get();
    Scheduler outer = ambient.use(scheduler);
    try {
      return body.call();
    } catch (Exception thrown) {
      throw Unchecked.<RuntimeException>rethrow(thrown);
    } finally {
      ambient.restore(outer);
    }
  }

  static Scheduler byDefault() {
    Scheduler installed = INSTALLED.get();
    return installed != null ? installed : PLATFORM;
  }
}
