package dev.pronto.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import dev.pronto.testing.TestScheduler;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The snippets of schedulers.md. */
class SchedulersTest {
  @Test
  void aRunTakesItsStepsOnItsExecutor() {
    // region: schedulers-executor
    ExecutorService loop = Executors.newSingleThreadExecutor(task -> new Thread(task, "loop"));
    Scheduler scheduler = JvmScheduler.on(loop);

    Running<String> where =
        Async.defer(() -> Async.succeed(Thread.currentThread().getName())).start(scheduler);
    assertEquals("loop", where.block());
    loop.shutdown();
    // endregion
  }

  private int crunched;

  // region: schedulers-yield
  Async<Void> crunchAll(List<Integer> batches) {
    return Each.forEach(
        batches, batch -> Async.yieldNow().flatMap(turn -> Async.run(() -> crunch(batch))));
  }

  // endregion

  @ParityTest
  void yieldingLetsACancellationIn() {
    try (var scheduler = new TestScheduler()) {
      Running<Void> work = scheduler.start(() -> crunchAll(List.of(1, 2, 3, 4)));
      afterFirstBatch = work::cancel;
      scheduler.runUntilIdle();
      assertEquals(Running.State.CANCELLED, work.state());
      assertEquals(1, crunched);
    }
  }

  private Runnable afterFirstBatch;

  private void crunch(int batch) {
    crunched += batch;
    afterFirstBatch.run();
  }
}
