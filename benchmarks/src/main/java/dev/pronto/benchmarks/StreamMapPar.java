package dev.pronto.benchmarks;

import dev.pronto.Async;
import dev.pronto.stream.AsyncStream;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Time per element through a bounded, ordered, parallel map. */
public class StreamMapPar extends StreamWorkload {
  /** Whether a step is settled, or is answered from the pool. */
  @Param({"false", "true"})
  public boolean pending;

  @Benchmark
  public long pronto() {
    return sum(stream(), scheduler);
  }

  /** Resumes on the thread that answers a step, as the peers do, and not through the pool. */
  @Benchmark
  public long prontoSameThread() {
    return sum(stream(), Workload.SAME_THREAD);
  }

  private AsyncStream<Void, Item> stream() {
    return AsyncStream.<Void, Item>fromIterable(items)
        .mapPar(LIMIT, pending ? this::prontoOnPool : item -> Async.succeed(item.priced()));
  }

  @Benchmark
  public long reactor() {
    return sum(
        Flux.fromIterable(items)
            .flatMapSequential(
                pending ? this::reactorOnPool : item -> Mono.just(item.priced()), LIMIT));
  }

  /** Mutiny has no parallel map that keeps order, so it does the easier job of keeping none. */
  @Benchmark
  public long mutiny() {
    return sum(
        Multi.createFrom()
            .iterable(items)
            .onItem()
            .<Item>transformToUni(
                pending ? this::mutinyOnPool : item -> Uni.createFrom().item(item.priced()))
            .merge(LIMIT));
  }
}
