package dev.pronto.benchmarks;

import dev.pronto.stream.AsyncStream;
import io.smallrye.mutiny.Multi;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import reactor.core.publisher.Flux;

/** Time per element through a bounded merge of 200 streams. */
public class StreamMergeAll extends StreamWorkload {
  /** Whether each element is ready, or is answered from the pool. */
  @Param({"false", "true"})
  public boolean pending;

  @SuppressWarnings("this-escape") // parts reads only what the superclass has initialised.
  private final List<List<Item>> parts = parts(200);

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
    return AsyncStream.<Void, Item>mergeAll(
        LIMIT,
        AsyncStream.<Void, List<Item>>fromIterable(parts)
            .map(AsyncStream::<Void, Item>fromIterable)
            .map(part -> pending ? part.mapAsync(this::prontoOnPool) : part.map(Item::priced)));
  }

  @Benchmark
  public long reactor() {
    return sum(
        Flux.fromIterable(parts)
            .map(Flux::fromIterable)
            .flatMap(
                part -> pending ? part.concatMap(this::reactorOnPool) : part.map(Item::priced),
                LIMIT));
  }

  @Benchmark
  public long mutiny() {
    return sum(
        Multi.createFrom()
            .iterable(parts)
            .map(part -> Multi.createFrom().iterable(part))
            .onItem()
            .<Item>transformToMulti(
                part ->
                    pending
                        ? part.onItem().transformToUniAndConcatenate(this::mutinyOnPool)
                        : part.map(Item::priced))
            .merge(LIMIT));
  }
}
