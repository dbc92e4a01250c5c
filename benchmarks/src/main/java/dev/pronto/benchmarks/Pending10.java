package dev.pronto.benchmarks;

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

/** Make a promise, add ten steps, complete the promise, read the result. */
public class Pending10 extends Workload {
  @Override
  public Value plain() {
    return Steps.ten(seed);
  }

  @Benchmark
  public Value pronto() {
    completer = new Completer<>();
    Async<Value> result = Steps.ten(completer);
    completer.succeed(seed);
    return result.block();
  }

  @Benchmark
  public Value completableFuture() {
    future = new CompletableFuture<>();
    CompletableFuture<Value> result = Steps.ten(future);
    future.complete(seed);
    return result.join();
  }

  @Benchmark
  public Value mutiny() {
    subscribe(Steps.ten(pendingUni()));
    emitter.complete(seed);
    return delivered;
  }

  @Benchmark
  public Value reactor() {
    subscribe(Steps.ten(pendingMono()));
    sink.success(seed);
    return delivered;
  }

  @Benchmark
  public Value vertx() {
    promise = Promise.promise();
    Future<Value> result = Steps.ten(promise.future());
    promise.complete(seed);
    return result.result();
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    settable = SettableFuture.create();
    ListenableFuture<Value> result = Steps.ten(settable);
    settable.set(seed);
    return Futures.getDone(result);
  }
}
