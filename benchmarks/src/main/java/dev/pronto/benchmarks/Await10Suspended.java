package dev.pronto.benchmarks;

import dev.pronto.Async;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Setup;

/** Ten awaits of settled values, at sites that have each suspended many times. */
public class Await10Suspended extends Awaits {
  private static final int ROUNDS = 5_000;

  @Setup
  public void suspendEverySite() {
    for (int round = 0; round < ROUNDS; round++) {
      for (int site = 0; site < values.length; site++) {
        suspendAt(site);
      }
    }
  }

  private void suspendAt(int site) {
    Value value = values[site];
    asyncs[site] = Async.yieldNow().as(value);
    pronto();
    asyncs[site] = Async.succeed(value);

    futures[site] = new CompletableFuture<>();
    CompletableFuture<Value> result = nested();
    futures[site].complete(value);
    result.join();
  }
}
