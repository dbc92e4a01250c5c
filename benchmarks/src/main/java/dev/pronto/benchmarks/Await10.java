package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import reactor.core.publisher.Mono;

/** Ten awaits that have never suspended. */
public class Await10 extends Awaits {
  private final Uni<Value>[] unis = each(Uni.createFrom()::item, Uni[]::new);
  private final Mono<Value>[] monos = each(Mono::just, Mono[]::new);
  private final Future<Value>[] vertxFutures = each(Future::succeededFuture, Future[]::new);
  private final ListenableFuture<Value>[] listenables =
      each(Futures::immediateFuture, ListenableFuture[]::new);

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value mutiny() {
    subscribe(unis[0].flatMap(first -> mutinyFrom(1, first)));
    return delivered;
  }

  private Uni<Value> mutinyFrom(int i, Value sum) {
    return i == 9 ? unis[i].map(sum::mix) : unis[i].flatMap(v -> mutinyFrom(i + 1, sum.mix(v)));
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value reactor() {
    subscribe(monos[0].flatMap(first -> reactorFrom(1, first)));
    return delivered;
  }

  private Mono<Value> reactorFrom(int i, Value sum) {
    return i == 9 ? monos[i].map(sum::mix) : monos[i].flatMap(v -> reactorFrom(i + 1, sum.mix(v)));
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value vertx() {
    return vertxFutures[0].compose(first -> vertxFrom(1, first)).result();
  }

  private Future<Value> vertxFrom(int i, Value sum) {
    Future<Value> in = vertxFutures[i];
    return i == 9 ? in.map(sum::mix) : in.compose(v -> vertxFrom(i + 1, sum.mix(v)));
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value guava() throws ExecutionException {
    return Futures.getDone(
        Futures.transformAsync(listenables[0], first -> guavaFrom(1, first), directExecutor()));
  }

  private ListenableFuture<Value> guavaFrom(int i, Value sum) {
    return i == 9
        ? Futures.transform(listenables[i], sum::mix, directExecutor())
        : Futures.transformAsync(
            listenables[i], v -> guavaFrom(i + 1, sum.mix(v)), directExecutor());
  }
}
