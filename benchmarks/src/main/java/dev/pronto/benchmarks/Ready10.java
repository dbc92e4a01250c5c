package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Futures;
import dev.pronto.Async;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import reactor.core.publisher.Mono;

/**
 * Ten steps on a settled value. Each method is compiled by itself, as it would be in a program:
 * inlined into JMH's loop, CompletableFuture's chain takes more than twice as long.
 */
public class Ready10 extends Workload {
  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  @Override
  public Value plain() {
    return Steps.ten(seed);
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value pronto() {
    return Steps.ten(Async.succeed(seed)).block();
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value completableFuture() {
    return Steps.ten(completedFuture(seed)).join();
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value mutiny() {
    subscribe(Steps.ten(Uni.createFrom().item(seed)));
    return delivered;
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value reactor() {
    subscribe(Steps.ten(Mono.just(seed)));
    return delivered;
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value vertx() {
    return Steps.ten(succeededFuture(seed)).result();
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value guava() throws ExecutionException {
    return Futures.getDone(Steps.ten(immediateFuture(seed)));
  }
}
