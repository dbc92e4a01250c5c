package dev.pronto.benchmarks.breadth;

import static dev.pronto.benchmarks.breadth.Operators.A;
import static dev.pronto.benchmarks.breadth.Operators.AB;
import static dev.pronto.benchmarks.breadth.Operators.B;
import static dev.pronto.benchmarks.breadth.Row.scenario;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Peers;
import dev.pronto.benchmarks.Steps;
import dev.pronto.benchmarks.Value;
import dev.pronto.benchmarks.Workload;
import dev.pronto.jvm.JvmAsync;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** Cancellation, timers, and work that crosses threads. */
final class Scenarios {
  private static final String PRONTO = Library.PRONTO.method;
  private static final String FUTURE = Library.COMPLETABLE_FUTURE.method;
  private static final String REACTOR = Library.REACTOR.method;
  private static final int COUNT = 1000;
  private static final List<Value> ITEMS = IntStream.range(0, COUNT).mapToObj(Value::new).toList();

  private final ForkJoinPool pool;
  private final Scheduler scheduler;
  private final Executor blockingThreads;

  Scenarios(ForkJoinPool pool, Executor blockingThreads) {
    this.pool = pool;
    this.scheduler =
        JvmScheduler.builder().executor(pool).blockingExecutor(blockingThreads).build();
    this.blockingThreads = blockingThreads;
  }

  List<Row> all() {
    return Stream.of(
            cancelling(), timers(), crossingThreads(), List.of(new Requests(pool, scheduler).row()))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> cancelling() {
    return List.of(
        scenario("cancel ten waiting steps", true)
            .by(PRONTO, in -> cancel(Steps.ten(new Completer<Value>())))
            .by(FUTURE, in -> Steps.ten(new CompletableFuture<Value>()).cancel(false))
            .by(REACTOR, in -> cancel(Steps.ten(Mono.<Value>create(sink -> {})))),
        scenario("cancel 1,000 gathered waits", true)
            .by(
                PRONTO,
                in ->
                    cancel(
                        Async.collectAll(
                            ITEMS.stream().map(v -> Async.never().onCancel(Async::done)).toList())))
            .by(
                REACTOR,
                in ->
                    cancel(
                        Mono.zip(
                            ITEMS.stream().map(v -> Mono.never().doOnCancel(() -> {})).toList(),
                            all -> all))));
  }

  private static boolean cancel(Async<?> work) {
    Running<?> running = work.start(Workload.SAME_THREAD);
    running.cancelAndJoin().block();
    return running.state() == Running.State.CANCELLED;
  }

  private static boolean cancel(Mono<?> work) {
    var subscription = work.subscribe();
    subscription.dispose();
    return subscription.isDisposed();
  }

  private static List<Row> timers() {
    Duration brief = Duration.ofNanos(1000);
    return List.of(
        scenario("sleep for 1 µs", A)
            .by(PRONTO, in -> Async.sleep(brief).as(A).block())
            .by(
                FUTURE,
                in ->
                    new CompletableFuture<Value>()
                        .completeOnTimeout(A, 1, TimeUnit.MICROSECONDS)
                        .join()),
        scenario("timeout that fires", A)
            .by(PRONTO, in -> Async.never().timeout(brief).orElse(() -> Async.succeed(A)).block())
            .by(
                FUTURE,
                in ->
                    new CompletableFuture<Value>()
                        .orTimeout(1, TimeUnit.MICROSECONDS)
                        .exceptionally(cause -> A)
                        .join()));
  }

  private List<Row> crossingThreads() {
    return List.of(
        scenario("wake a step on the pool, and wait for it", AB)
            .by(
                PRONTO,
                in -> {
                  Completer<Value> promise = new Completer<>();
                  Running<Value> result = promise.map(a -> a.mix(B)).start(scheduler);
                  promise.succeed(A);
                  return result.block();
                })
            .by(
                FUTURE,
                in -> {
                  CompletableFuture<Value> promise = new CompletableFuture<>();
                  CompletableFuture<Value> result = promise.thenApplyAsync(a -> a.mix(B), pool);
                  promise.complete(A);
                  return result.join();
                }),
        scenario("block until the pool answers", A)
            .by(
                PRONTO,
                in -> Async.promise(promise -> pool.execute(() -> promise.succeed(A))).block())
            .by(FUTURE, in -> CompletableFuture.supplyAsync(() -> A, pool).join()),
        scenario("two threads race to complete 1,000 promises", ITEMS)
            .by(
                PRONTO,
                in -> {
                  List<Completer<Value>> promises =
                      ITEMS.stream().map(v -> new Completer<Value>()).toList();
                  Running<List<Value>> all =
                      Async.<Value>collectAll(promises).start(Workload.SAME_THREAD);
                  onTwoThreads(v -> promises.get(v.n()).succeed(v));
                  return all.block();
                })
            .by(
                FUTURE,
                in -> {
                  List<CompletableFuture<Value>> promises =
                      ITEMS.stream().map(v -> new CompletableFuture<Value>()).toList();
                  CompletableFuture<List<Value>> all = Peers.allAsList(promises);
                  onTwoThreads(v -> promises.get(v.n()).complete(v));
                  return all.join();
                }),
        scenario("yieldNow 1,000 times on the pool", Value.mixAll(ITEMS))
            .by(
                PRONTO,
                in ->
                    Each.foldLeft(ITEMS, new Value(0), (sum, v) -> Async.yieldNow().as(sum.mix(v)))
                        .start(scheduler)
                        .block())
            .by(
                FUTURE,
                in -> {
                  CompletableFuture<Value> last = completedFuture(new Value(0));
                  for (Value item : ITEMS) {
                    last = last.thenApplyAsync(sum -> sum.mix(item), pool);
                  }
                  return last.join();
                }),
        scenario("start a blocking body", A)
            .by(PRONTO, in -> Schedulers.within(scheduler, () -> Async.start(() -> A).block()))
            .by(FUTURE, in -> CompletableFuture.supplyAsync(() -> A, blockingThreads).join()),
        scenario("JvmAsync.blocking", A)
            .by(
                PRONTO,
                in -> Schedulers.within(scheduler, () -> JvmAsync.blocking(() -> A).block()))
            .by(FUTURE, in -> CompletableFuture.supplyAsync(() -> A, blockingThreads).join()));
  }

  private void onTwoThreads(Consumer<Value> action) {
    CompletableFuture<Void> rival = CompletableFuture.runAsync(() -> ITEMS.forEach(action), pool);
    ITEMS.forEach(action);
    rival.join();
  }
}
