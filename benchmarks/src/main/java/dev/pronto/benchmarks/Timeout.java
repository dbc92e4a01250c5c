package dev.pronto.benchmarks;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Completer;
import dev.pronto.Running;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Put a deadline on a promise, so that a timer is really set, and complete the promise in time. */
public class Timeout extends Workload {
  private static final long SECONDS = 30;
  private static final Duration LIMIT = Duration.ofSeconds(SECONDS);

  /** For the peers that take one. By default Mutiny keeps a cancelled timer until it is due. */
  private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(1);

  @Setup
  public void dropCancelledTimers() {
    timers.setRemoveOnCancelPolicy(true);
  }

  @TearDown
  public void stopTimers() {
    timers.shutdownNow();
  }

  @Override
  public Value plain() {
    return seed;
  }

  @Benchmark
  public Value pronto() {
    completer = new Completer<>();
    Running<Value> result = completer.timeout(LIMIT).start(SAME_THREAD);
    completer.succeed(seed);
    return result.block();
  }

  @Benchmark
  public Value completableFuture() {
    future = new CompletableFuture<>();
    CompletableFuture<Value> result = future.orTimeout(SECONDS, TimeUnit.SECONDS);
    future.complete(seed);
    return result.join();
  }

  @Benchmark
  public Value mutiny() {
    subscribe(pendingUni().ifNoItem().after(LIMIT).on(timers).fail());
    emitter.complete(seed);
    return delivered;
  }

  @Benchmark
  public Value reactor() {
    subscribe(pendingMono().timeout(LIMIT));
    sink.success(seed);
    return delivered;
  }

  @Benchmark
  public Value vertx() {
    promise = Promise.promise();
    Future<Value> result = promise.future().timeout(SECONDS, TimeUnit.SECONDS);
    promise.complete(seed);
    return result.result();
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    settable = SettableFuture.create();
    ListenableFuture<Value> result = Futures.withTimeout(settable, LIMIT, timers);
    settable.set(seed);
    return Futures.getDone(result);
  }
}
