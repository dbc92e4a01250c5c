package dev.pronto.jvm;

import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The contexts that were current where a run was started. */
final class CapturedContext {
  private final List<Supplier<AutoCloseable>> entries;

  CapturedContext(List<Propagation<?>> propagations) {
    entries = new ArrayList<>(propagations.size());
    for (Propagation<?> propagation : propagations) {
      entries.add(propagation.capture());
    }
  }

  /** Runs a task in these contexts, and leaves the thread as it was. */
  void run(Runnable task, Scheduler reportTo) {
    enterFrom(0, task, reportTo);
  }

  private void enterFrom(int index, Runnable task, Scheduler reportTo) {
    if (index == entries.size()) {
      task.run();
      return;
    }
    boolean entered = false;
    try (AutoCloseable undo = entries.get(index).get()) {
      entered = true;
      enterFrom(index + 1, task, reportTo);
    } catch (Throwable broken) {
      // A task that is lost strands its run, so it runs even without the context.
      if (!entered) {
        enterFrom(index + 1, task, reportTo);
      }
      try {
        reportTo.report(broken);
      } catch (Throwable brokenReporter) {
        JvmScheduler.common().report(broken);
      }
    }
  }
}
