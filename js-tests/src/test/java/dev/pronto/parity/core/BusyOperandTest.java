package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.TimedOutException;
import dev.pronto.function.Action;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import dev.pronto.spi.Scheduler;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Deadlines around work that never suspends (rule 9). */
class BusyOperandTest {
  private static final List<String> ITEMS = Collections.nCopies(5_000, "");

  private record Busy(String name, Fn<Action, Async<?>> make) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static Async<Void> deferred(Action step) {
    return Async.defer(() -> Async.run(step));
  }

  private static final List<Busy> BUSY =
      List.of(
          new Busy("forEach", step -> Each.forEach(ITEMS, item -> deferred(step))),
          new Busy("mapPar", step -> Each.mapPar(ITEMS, 4, item -> deferred(step))),
          new Busy(
              "collectAll",
              step -> Async.collectAll(ITEMS.stream().map(item -> deferred(step)).toList())),
          new Busy(
              "in a zip", step -> Each.forEach(ITEMS, item -> deferred(step)).zip(Async.never())));

  @ParityTest
  void aDeadlineStopsItSoonAfterItsTimerFires() {
    forEach(
        BUSY,
        (w, busy) -> {
          var clock = new StepClock();
          Async<?> work = busy.make().apply(clock::tick).timeout(ms(50));
          assertThrows(TimedOutException.class, work.start(clock)::block);
          assertTrue(clock.steps.get() <= 100, clock.steps + " steps");
        });
  }

  /**
   * Runs tasks on its caller. Each step of the work takes a millisecond, and may fire the timer.
   */
  private static final class StepClock implements Scheduler {
    final AtomicInteger steps = new AtomicInteger();
    private long deadline = Long.MAX_VALUE;
    private Runnable wake;

    void tick() {
      steps.incrementAndGet();
      if (nanoTime() >= deadline) {
        wake.run();
      }
    }

    @Override
    public long nanoTime() {
      return ms(steps.get()).toNanos();
    }

    @Override
    public Timer setTimer(long deadline, Runnable wake) {
      this.deadline = deadline;
      this.wake = wake;
      return () -> this.deadline = Long.MAX_VALUE;
    }

    @Override
    public void execute(Runnable task) {
      task.run();
    }

    @Override
    public void executeBlocking(Runnable body) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Parker parker() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void report(Throwable failure) {
      throw new AssertionError(failure);
    }
  }
}
