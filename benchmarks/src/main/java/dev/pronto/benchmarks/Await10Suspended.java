package dev.pronto.benchmarks;

import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Async;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Ten awaits of settled values, at sites that have each suspended many times. */
public class Await10Suspended extends Await10 {
  private static final int ROUNDS = 5_000;

  @Setup
  public void suspendEverySite(BenchmarkParams params) {
    suspendEverySiteOf(Library.timedBy(params.getBenchmark()));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Only the profile that the run leaves matters.
  final void suspendEverySiteOf(Library library) {
    for (int round = 0; round < ROUNDS; round++) {
      for (int site = 0; site < values.length; site++) {
        Value value = values[site];
        switch (library) {
          case PRONTO -> runWith(asyncs, site, Async.yieldNow().as(value), this::pronto);
          case COMPLETABLE_FUTURE -> {
            future = new CompletableFuture<>();
            runWith(futures, site, future, this::nested);
            future.complete(value);
          }
          case MUTINY -> {
            runWith(unis, site, pendingUni(), this::mutiny);
            emitter.complete(value);
          }
          case REACTOR -> {
            runWith(monos, site, pendingMono(), this::reactor);
            sink.success(value);
          }
          case VERTX -> {
            promise = Promise.promise();
            runWith(vertxFutures, site, promise.future(), this::vertx);
            promise.complete(value);
          }
          case GUAVA -> {
            settable = SettableFuture.create();
            runWith(listenables, site, settable, this::nestedListenable);
            settable.set(value);
          }
          case PLAIN -> {}
        }
      }
    }
  }

  private static <T> void runWith(T[] inputs, int site, T pending, Runnable workload) {
    T settled = inputs[site];
    inputs[site] = pending;
    workload.run();
    inputs[site] = settled;
  }
}
