package dev.pronto.benchmarks;

import dev.pronto.Async;
import dev.pronto.concurrent.AsyncSemaphore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Time per turn at one permit, which a worker has to itself or shares with others. */
public class SemaphoreHandOff extends StreamWorkload {
  @Param({"1", "8"})
  public int workers;

  @Benchmark
  public long pronto() {
    AsyncSemaphore mutex = new AsyncSemaphore(1);
    List<Async<Long>> all = new ArrayList<>();
    for (List<Item> part : parts(workers)) {
      all.add(
          Async.async(
              () -> {
                Total total = new Total();
                for (Item item : part) {
                  total.add(mutex.withPermit(() -> Async.succeed(item.priced())).await());
                }
                return total.amount;
              }));
    }
    return sumOfRuns(all);
  }

  /** Lets a newcomer overtake those who wait, which Pronto's does not. */
  @Benchmark
  public long semaphore() throws Exception {
    return takeTurns(new Semaphore(1));
  }

  @Benchmark
  public long fairSemaphore() throws Exception {
    return takeTurns(new Semaphore(1, true));
  }

  private long takeTurns(Semaphore mutex) throws Exception {
    List<Callable<Long>> all = new ArrayList<>();
    for (List<Item> part : parts(workers)) {
      all.add(
          () -> {
            Total total = new Total();
            for (Item item : part) {
              mutex.acquire();
              try {
                total.add(item.priced());
              } finally {
                mutex.release();
              }
            }
            return total.amount;
          });
    }
    return sumOfThreads(all);
  }
}
