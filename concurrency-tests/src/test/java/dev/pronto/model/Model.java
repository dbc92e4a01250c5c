package dev.pronto.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.pronto.Schedulers;
import dev.pronto.explorer.Explorer;
import dev.pronto.explorer.Program;
import dev.pronto.function.Action;
import dev.pronto.function.Sink;
import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;

/**
 * A small concurrent program over the library. A failure, a hang or a data race is printed with the
 * interleaving that led to it.
 *
 * <p>A script makes the starting state and names the threads and the final checks. Each thread does
 * its action and then runs the scheduler's tasks until there is none, so any thread may hold any
 * driver, and a run that is still waiting at the end has lost a wake. No timer or report may be
 * left.
 */
public final class Model implements Program {
  private static final int PREEMPTIONS = Integer.getInteger("preemptions", 2);

  /** If set, Lincheck does the exploring, and stops after this many interleavings of each model. */
  private static final Integer LINCHECK = Integer.getInteger("lincheck");

  private final Sink<Model> script;
  private final ModelScheduler scheduler = new ModelScheduler(this::drain);
  private final List<Action> threads = new ArrayList<>();
  private final List<Action> finalChecks = new ArrayList<>();

  private Model(Sink<Model> script) {
    this.script = script;
  }

  /** Runs {@code script} over and over, each time with another interleaving of its threads. */
  public static void explore(Sink<Model> script) {
    if (LINCHECK == null) {
      Explorer.explore(() -> new Model(script), PREEMPTIONS);
    } else {
      LincheckRun.explore(() -> new Model(script), LINCHECK);
    }
  }

  /** Adds a thread. They all begin once the script has returned and its tasks have run. */
  public void thread(Action action) {
    threads.add(action);
  }

  /** Adds an action or a check for after the threads. The tasks of each run before the next. */
  public void then(Action check) {
    finalChecks.add(check);
  }

  /** Runs tasks until there is none. */
  void drain() {
    for (Runnable task; (task = scheduler.takeTask()) != null; ) {
      task.run();
    }
  }

  /** Fires the oldest timer, if one is set. It can be dropped between being taken and firing. */
  void fireTimer() {
    Runnable wake = scheduler.takeTimer();
    if (wake != null) {
      wake.run();
    }
  }

  /** Interrupts the one thread that calls {@code block}, now or when it does. */
  void interrupt() {
    Scheduler.Parker parker = scheduler.interrupt();
    if (parker != null) {
      parker.unpark();
    }
  }

  @Override
  public int setUp() {
    perform(() -> script.accept(this));
    return threads.size();
  }

  @Override
  public void runThread(int index) {
    perform(threads.get(index));
  }

  @Override
  public void finish() {
    finalChecks.forEach(this::perform);
    assertNull(scheduler.takeTimer(), "a timer is left");
    assertEquals(List.of(), scheduler.reported());
  }

  private void perform(Action action) {
    Schedulers.within(
        scheduler,
        () -> {
          action.run();
          drain();
          return null;
        });
  }
}
