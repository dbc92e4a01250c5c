package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Futures;
import dev.pronto.Async;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Mono;

/** Ten steps on a settled value. */
public class Ready10 extends Workload {
  @Benchmark
  @Override
  public Value plain() {
    return Steps.ten(seed);
  }

  @Benchmark
  public Value pronto() {
    return Steps.ten(Async.succeed(seed)).block();
  }

  @Benchmark
  public Value completableFuture() {
    return Steps.ten(completedFuture(seed)).join();
  }

  @Benchmark
  public Value mutiny() {
    subscribe(Steps.ten(Uni.createFrom().item(seed)));
    return delivered;
  }

  @Benchmark
  public Value reactor() {
    subscribe(Steps.ten(Mono.just(seed)));
    return delivered;
  }

  @Benchmark
  public Value vertx() {
    return Steps.ten(succeededFuture(seed)).result();
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    return Futures.getDone(Steps.ten(immediateFuture(seed)));
  }
}
