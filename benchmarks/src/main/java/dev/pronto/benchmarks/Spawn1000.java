package dev.pronto.benchmarks;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Start a thousand tiny tasks on a pool of two threads, and wait for all their values. */
// The pool takes both cores from the JIT, which then needs longer.
@Warmup(iterations = 10, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class Spawn1000 extends Workload {
  private static final int TASKS = 1000;

  private final ForkJoinPool pool = new ForkJoinPool(2);
  private final Scheduler scheduler = JvmScheduler.on(pool);
  private final reactor.core.scheduler.Scheduler reactorScheduler = Schedulers.fromExecutor(pool);

  @TearDown
  public void stopPool() {
    pool.shutdownNow();
  }

  private static <T> List<T> tasks(IntFunction<T> start) {
    List<T> tasks = new ArrayList<>(TASKS);
    for (int i = 0; i < TASKS; i++) {
      tasks.add(start.apply(i));
    }
    return tasks;
  }

  @Override
  public Value plain() {
    return Value.mixAll(tasks(seed::step));
  }

  @Benchmark
  public Value pronto() {
    List<Running<Value>> tasks =
        tasks(i -> Async.<Value>defer(() -> Async.succeed(seed.step(i))).start(scheduler));
    return Value.mixAll(Async.<Value>collectAll(tasks).block());
  }

  @Benchmark
  public Value completableFuture() {
    List<CompletableFuture<Value>> tasks =
        tasks(i -> CompletableFuture.supplyAsync(() -> seed.step(i), pool));
    return Value.mixAll(Peers.allAsList(tasks).join());
  }

  @Benchmark
  public Value mutiny() {
    List<Uni<Value>> tasks =
        tasks(i -> Uni.createFrom().item(() -> seed.step(i)).runSubscriptionOn(pool));
    return Value.mixAll(Uni.join().all(tasks).andFailFast().await().indefinitely());
  }

  @Benchmark
  public Value reactor() {
    List<Mono<Value>> tasks =
        tasks(i -> Mono.fromSupplier(() -> seed.step(i)).subscribeOn(reactorScheduler));
    return Mono.zip(tasks, Peers::mixAll).blockOptional().orElseThrow();
  }

  @Benchmark
  public Value vertx() {
    List<Future<Value>> tasks =
        tasks(i -> Future.future(task -> pool.execute(() -> task.complete(seed.step(i)))));
    return Value.mixAll(Future.all(tasks).await().list());
  }

  @Benchmark
  public Value guava() throws ExecutionException, InterruptedException {
    List<ListenableFuture<Value>> tasks = tasks(i -> Futures.submit(() -> seed.step(i), pool));
    return Value.mixAll(Futures.allAsList(tasks).get());
  }
}
