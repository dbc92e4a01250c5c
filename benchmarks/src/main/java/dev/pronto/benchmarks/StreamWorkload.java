package dev.pronto.benchmarks;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import dev.pronto.stream.AsyncStream;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The elements, threads and answer that the stream, channel and semaphore benchmarks share. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(StreamWorkload.ELEMENTS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@Warmup(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public abstract class StreamWorkload {
  static final int ELEMENTS = 20_000;
  static final int LIMIT = 8;

  record Item(long amount) {
    Item priced() {
      return new Item(amount * 3 + 1);
    }
  }

  /** A sum that is added to in place, so that no library pays for a box per element. */
  static final class Total {
    long amount;

    Total add(Item item) {
      amount += item.amount();
      return this;
    }
  }

  final List<Item> items = IntStream.range(0, ELEMENTS).mapToObj(Item::new).toList();
  private final long answer = items.stream().mapToLong(item -> item.priced().amount()).sum();
  private final ForkJoinPool pool = new ForkJoinPool(2);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  final Scheduler scheduler = JvmScheduler.on(pool);

  @TearDown
  public void stopThreads() {
    pool.shutdownNow();
    threads.shutdownNow();
  }

  /** The items, cut into {@code count} equal parts. */
  final List<List<Item>> parts(int count) {
    int size = ELEMENTS / count;
    return IntStream.range(0, count)
        .mapToObj(i -> items.subList(i * size, (i + 1) * size))
        .toList();
  }

  // A pending step: a callback API that answers from the pool.

  final Async<Item> prontoOnPool(Item item) {
    return Async.promise(promise -> pool.execute(() -> promise.succeed(item.priced())));
  }

  final Mono<Item> reactorOnPool(Item item) {
    return Mono.create(sink -> pool.execute(() -> sink.success(item.priced())));
  }

  final Uni<Item> mutinyOnPool(Item item) {
    return Uni.createFrom().emitter(emitter -> pool.execute(() -> emitter.complete(item.priced())));
  }

  static Async<Long> sumOf(AsyncStream<Void, Item> stream) {
    return stream
        .runFold(new Total(), Total::add)
        .map(ended -> ((Either.Right<Void, Total>) ended).value().amount);
  }

  final long sum(AsyncStream<Void, Item> stream, Scheduler on) {
    return checked(sumOf(stream).start(on).block());
  }

  final long sum(Flux<Item> flux) {
    return checked(flux.collect(Total::new, Total::add).blockOptional().orElseThrow().amount);
  }

  final long sum(Multi<Item> multi) {
    return checked(multi.collect().in(Total::new, Total::add).await().indefinitely().amount);
  }

  /** Starts each worker as a run of its own, and adds up their answers. */
  final long sumOfRuns(List<Async<Long>> workers) {
    List<Async<Long>> runs = new ArrayList<>();
    workers.forEach(worker -> runs.add(worker.start(scheduler)));
    return checked(Async.collectAll(runs).block().stream().mapToLong(Long::longValue).sum());
  }

  /** Gives each worker a thread, as one that blocks needs, and adds up their answers. */
  final long sumOfThreads(List<Callable<Long>> workers) throws Exception {
    long sum = 0;
    for (Future<Long> worker : threads.invokeAll(workers)) {
      sum += worker.get();
    }
    return checked(sum);
  }

  private long checked(long sum) {
    if (sum != answer) {
      throw new IllegalStateException("got " + sum + ", but plain code gets " + answer);
    }
    return sum;
  }
}
