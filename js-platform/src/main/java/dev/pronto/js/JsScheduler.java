package dev.pronto.js;

import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExceptions;
import org.teavm.jso.JSObject;

/**
 * The scheduler for browsers, workers and Node. Runs are microtasks. After 1024 consecutive steps,
 * counted across all runs, it lets the host render, fire timers and do I/O. While it is idle it
 * keeps nothing alive; a pending {@code sleep} or {@code timeout} is a host timer like any other.
 *
 * <p>Failures that have no one else to go to are written to {@code console.error}.
 */
public final class JsScheduler implements Scheduler {
  private static final JsScheduler INSTANCE = new JsScheduler();

  private static final double NANOS_PER_MILLI = 1e6;

  private final TaskLoop loop = new TaskLoop();
  private @Nullable JSObject registry;

  private JsScheduler() {
    JsException.catchEveryThrow();
  }

  /** Returns the scheduler, which is the default under TeaVM. */
  public static JsScheduler instance() {
    return INSTANCE;
  }

  @Override
  public void execute(Runnable task) {
    loop.execute(task);
  }

  @Override
  public void yieldToHost(Runnable task) {
    loop.yieldToHost(task);
  }

  /** Runs the body as a task, since there is no other thread. */
  @Override
  public void executeBlocking(Runnable body) {
    loop.execute(
        () -> {
          loop.countStep();
          body.run();
        });
  }

  @Override
  public boolean endsTurn(int steps) {
    return loop.countStep();
  }

  @Override
  public long nanoTime() {
    return (long) (Host.millis() * NANOS_PER_MILLI);
  }

  @Override
  public Timer setTimer(long deadline, Runnable wake) {
    return new HostTimer((double) deadline / NANOS_PER_MILLI, wake).set();
  }

  /** Returns a parker that throws, since JavaScript cannot wait. */
  @Override
  public Parker parker() {
    return new Parker() {
      @Override
      public void park() {
        throw new IllegalStateException(
            "Async.block: suspension did not complete synchronously and JavaScript cannot block."
                + " Drive the Pollable from a non-blocking entry point instead.");
      }

      @Override
      public void unpark() {}
    };
  }

  @Override
  public void report(Throwable failure) {
    Host.logError(JsException.toJs(failure));
  }

  @Override
  public void onCollected(Object watched, Throwable failure, Runnable action) {
    releaseStacks(failure, new ArrayList<>());
    if (registry == null) {
      registry = Host.newRegistry();
    }
    Host.register(registry, watched, Host.callback(action));
  }

  private static void releaseStacks(@Nullable Throwable failure, List<Throwable> done) {
    for (; failure != null && !done.contains(failure); failure = failure.getCause()) {
      done.add(failure);
      Host.releaseStack(JSExceptions.getJSException(failure));
      for (Throwable suppressed : failure.getSuppressed()) {
        releaseStacks(suppressed, done);
      }
    }
  }

  /** A timeout that is set again until its deadline, as hosts fire early and cannot wait long. */
  private static final class HostTimer implements Timer, Runnable {
    private final double deadlineMillis;
    private final Runnable wake;
    private @Nullable JSObject timeout;

    HostTimer(double deadlineMillis, Runnable wake) {
      this.deadlineMillis = deadlineMillis;
      this.wake = wake;
    }

    HostTimer set() {
      double delay = Math.ceil(deadlineMillis - Host.millis());
      timeout =
          Host.setTimeout(Host.callback(this), Math.max(0, Math.min(delay, Integer.MAX_VALUE)));
      return this;
    }

    @Override
    public void run() {
      if (Host.millis() < deadlineMillis) {
        set();
      } else {
        wake.run();
      }
    }

    @Override
    public void drop() {
      Host.clearTimeout(timeout);
    }
  }
}
