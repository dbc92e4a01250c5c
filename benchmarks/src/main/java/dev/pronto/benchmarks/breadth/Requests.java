package dev.pronto.benchmarks.breadth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pronto.Async;
import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Peers;
import dev.pronto.benchmarks.Value;
import dev.pronto.spi.Scheduler;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * A thousand requests at once. Nine in ten hit a cache; the rest ask three back ends, which answer
 * from the pool, under a deadline.
 */
final class Requests {
  private static final List<Value> KEYS = IntStream.range(0, 1000).mapToObj(Value::new).toList();
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final Map<Value, Value> cache = new ConcurrentHashMap<>();
  private final ForkJoinPool pool;
  private final Scheduler scheduler;

  Requests(ForkJoinPool pool, Scheduler scheduler) {
    this.pool = pool;
    this.scheduler = scheduler;
    KEYS.stream().filter(key -> key.n() % 10 != 0).forEach(key -> cache.put(key, plain(key)));
  }

  Row row() {
    Row row =
        Row.scenario("1,000 whole requests", each(Requests::plain))
            .by(
                Library.PRONTO.method,
                in -> Async.collectAll(each(key -> pronto(key).start(scheduler))).block())
            .by(Library.COMPLETABLE_FUTURE.method, in -> Peers.allAsList(each(this::future)).join())
            .by(
                Library.REACTOR.method,
                in -> Mono.zip(each(this::reactor), Arrays::asList).block());
    if (Runtime.version().feature() >= 21) {
      Executor threads = virtualThreads();
      row.by("virtualThreads", in -> Peers.allAsList(each(key -> onThread(key, threads))).join());
    }
    return row;
  }

  private static <T> List<T> each(Function<Value, T> serve) {
    return KEYS.stream().map(serve).toList();
  }

  private static Value plain(Value key) {
    return key.step(1).mix(key.step(2)).mix(key.step(3));
  }

  private Async<Value> pronto(Value key) {
    Value hit = cache.get(key);
    return hit != null
        ? Async.succeed(hit)
        : Async.zip(askAsync(key, 1), askAsync(key, 2), askAsync(key, 3))
            .map(all -> all.first().mix(all.second()).mix(all.third()))
            .timeout(LIMIT);
  }

  private Async<Value> askAsync(Value key, int backEnd) {
    return Async.promise(answer -> pool.execute(() -> answer.succeed(key.step(backEnd))));
  }

  private CompletableFuture<Value> future(Value key) {
    Value hit = cache.get(key);
    return hit != null
        ? completedFuture(hit)
        : ask(key, 1)
            .thenCombine(ask(key, 2), Value::mix)
            .thenCombine(ask(key, 3), Value::mix)
            .orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS);
  }

  private CompletableFuture<Value> ask(Value key, int backEnd) {
    CompletableFuture<Value> answer = new CompletableFuture<>();
    pool.execute(() -> answer.complete(key.step(backEnd)));
    return answer;
  }

  private Mono<Value> reactor(Value key) {
    Value hit = cache.get(key);
    return hit != null
        ? Mono.just(hit)
        : Mono.zip(askMono(key, 1), askMono(key, 2), askMono(key, 3))
            .map(all -> all.getT1().mix(all.getT2()).mix(all.getT3()))
            .timeout(LIMIT);
  }

  private Mono<Value> askMono(Value key, int backEnd) {
    return Mono.create(answer -> pool.execute(() -> answer.success(key.step(backEnd))));
  }

  /** Only a miss is charged for a thread. */
  private CompletableFuture<Value> onThread(Value key, Executor threads) {
    Value hit = cache.get(key);
    return hit != null
        ? completedFuture(hit)
        : CompletableFuture.supplyAsync(() -> askAndBlock(key), threads);
  }

  private Value askAndBlock(Value key) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    CompletableFuture<Value> first = ask(key, 1);
    CompletableFuture<Value> second = ask(key, 2);
    CompletableFuture<Value> third = ask(key, 3);
    return get(first, deadline).mix(get(second, deadline)).mix(get(third, deadline));
  }

  private static Value get(CompletableFuture<Value> answer, long deadline) {
    try {
      return answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      throw new CompletionException(e);
    }
  }

  /** By reflection, since this is compiled for Java 17. */
  private static Executor virtualThreads() {
    try {
      return (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK should have virtual threads.", e);
    }
  }
}
