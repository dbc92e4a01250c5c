package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Async;
import dev.pronto.Completer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;

/** Make a promise, add one step, complete the promise, read the result. */
public class Pending1 extends Workload {
  @Override
  public Value plain() {
    return seed.step(1);
  }

  @Benchmark
  public Value pronto() {
    completer = new Completer<>();
    Async<Value> result = completer.map(v -> v.step(1));
    completer.succeed(seed);
    return result.block();
  }

  @Benchmark
  public Value completableFuture() {
    future = new CompletableFuture<>();
    CompletableFuture<Value> result = future.thenApply(v -> v.step(1));
    future.complete(seed);
    return result.join();
  }

  @Benchmark
  public Value mutiny() {
    subscribe(pendingUni().map(v -> v.step(1)));
    emitter.complete(seed);
    return delivered;
  }

  @Benchmark
  public Value reactor() {
    subscribe(pendingMono().map(v -> v.step(1)));
    sink.success(seed);
    return delivered;
  }

  @Benchmark
  public Value vertx() {
    promise = Promise.promise();
    Future<Value> result = promise.future().map(v -> v.step(1));
    promise.complete(seed);
    return result.result();
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    settable = SettableFuture.create();
    ListenableFuture<Value> result = Futures.transform(settable, v -> v.step(1), directExecutor());
    settable.set(seed);
    return Futures.getDone(result);
  }
}
