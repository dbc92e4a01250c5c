package dev.pronto.jvm;

import static dev.pronto.model.Model.explore;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/**
 * The queue in front of a ForkJoinPool. The public API gives one only to a real pool, whose threads
 * the model checker cannot steer, so this test alone reaches inside.
 */
class PoolQueueModelTest {
  @Test
  void aTaskAddedAsADrainerEndsRunsOnce() {
    explore(
        model -> {
          var pool = new ThreadlessPool();
          var queue = new PoolQueue(pool);
          var runs = new AtomicInteger();
          for (int amount : new int[] {1, 10}) {
            model.thread(
                () -> {
                  queue.execute(() -> runs.addAndGet(amount));
                  pool.work();
                });
          }
          model.then(() -> assertEquals(11, runs.get()));
        });
  }

  @Test
  void aTaskThatBlocksHoldsUpNoOther() {
    explore(
        model -> {
          var pool = new ThreadlessPool();
          var queue = new PoolQueue(pool);
          var released = new AtomicBoolean();
          queue.execute(
              () -> {
                while (!released.get()) {
                  pool.work(); // As the pool's other workers would.
                  Thread.onSpinWait();
                }
              });
          model.thread(pool::work);
          model.thread(() -> queue.execute(() -> released.set(true)));
        });
  }

  private static final class ThreadlessPool extends ForkJoinPool {
    private final ConcurrentLinkedQueue<Runnable> submitted = new ConcurrentLinkedQueue<>();

    ThreadlessPool() {
      super(1);
    }

    @Override
    public void execute(Runnable task) {
      submitted.add(task);
    }

    void work() {
      for (Runnable task; (task = submitted.poll()) != null; ) {
        task.run();
      }
    }
  }
}
