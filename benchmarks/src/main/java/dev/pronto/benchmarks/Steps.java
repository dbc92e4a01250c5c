package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.FluentFuture;
import com.google.common.util.concurrent.ListenableFuture;
import dev.pronto.Async;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.CompilerControl;
import reactor.core.publisher.Mono;

/**
 * Ten steps, five maps and five flatMaps, each a lambda of its own. They are inlined, so that each
 * library is timed as if its chain were written in the benchmark.
 */
@CompilerControl(CompilerControl.Mode.INLINE)
public final class Steps {
  private Steps() {}

  public static Value ten(Value first) {
    return first.step(1).step(2).step(3).step(4).step(5).step(6).step(7).step(8).step(9).step(10);
  }

  public static Async<Value> ten(Async<Value> first) {
    return first
        .map(v -> v.step(1))
        .flatMap(v -> Async.succeed(v.step(2)))
        .map(v -> v.step(3))
        .flatMap(v -> Async.succeed(v.step(4)))
        .map(v -> v.step(5))
        .flatMap(v -> Async.succeed(v.step(6)))
        .map(v -> v.step(7))
        .flatMap(v -> Async.succeed(v.step(8)))
        .map(v -> v.step(9))
        .flatMap(v -> Async.succeed(v.step(10)));
  }

  public static CompletableFuture<Value> ten(CompletableFuture<Value> first) {
    return first
        .thenApply(v -> v.step(1))
        .thenCompose(v -> completedFuture(v.step(2)))
        .thenApply(v -> v.step(3))
        .thenCompose(v -> completedFuture(v.step(4)))
        .thenApply(v -> v.step(5))
        .thenCompose(v -> completedFuture(v.step(6)))
        .thenApply(v -> v.step(7))
        .thenCompose(v -> completedFuture(v.step(8)))
        .thenApply(v -> v.step(9))
        .thenCompose(v -> completedFuture(v.step(10)));
  }

  public static Uni<Value> ten(Uni<Value> first) {
    return first
        .map(v -> v.step(1))
        .flatMap(v -> Uni.createFrom().item(v.step(2)))
        .map(v -> v.step(3))
        .flatMap(v -> Uni.createFrom().item(v.step(4)))
        .map(v -> v.step(5))
        .flatMap(v -> Uni.createFrom().item(v.step(6)))
        .map(v -> v.step(7))
        .flatMap(v -> Uni.createFrom().item(v.step(8)))
        .map(v -> v.step(9))
        .flatMap(v -> Uni.createFrom().item(v.step(10)));
  }

  public static Mono<Value> ten(Mono<Value> first) {
    return first
        .map(v -> v.step(1))
        .flatMap(v -> Mono.just(v.step(2)))
        .map(v -> v.step(3))
        .flatMap(v -> Mono.just(v.step(4)))
        .map(v -> v.step(5))
        .flatMap(v -> Mono.just(v.step(6)))
        .map(v -> v.step(7))
        .flatMap(v -> Mono.just(v.step(8)))
        .map(v -> v.step(9))
        .flatMap(v -> Mono.just(v.step(10)));
  }

  public static Future<Value> ten(Future<Value> first) {
    return first
        .map(v -> v.step(1))
        .compose(v -> succeededFuture(v.step(2)))
        .map(v -> v.step(3))
        .compose(v -> succeededFuture(v.step(4)))
        .map(v -> v.step(5))
        .compose(v -> succeededFuture(v.step(6)))
        .map(v -> v.step(7))
        .compose(v -> succeededFuture(v.step(8)))
        .map(v -> v.step(9))
        .compose(v -> succeededFuture(v.step(10)));
  }

  @SuppressWarnings("FutureTransformAsync") // It stands for flatMap.
  public static ListenableFuture<Value> ten(ListenableFuture<Value> first) {
    return FluentFuture.from(first)
        .transform(v -> v.step(1), directExecutor())
        .transformAsync(v -> immediateFuture(v.step(2)), directExecutor())
        .transform(v -> v.step(3), directExecutor())
        .transformAsync(v -> immediateFuture(v.step(4)), directExecutor())
        .transform(v -> v.step(5), directExecutor())
        .transformAsync(v -> immediateFuture(v.step(6)), directExecutor())
        .transform(v -> v.step(7), directExecutor())
        .transformAsync(v -> immediateFuture(v.step(8)), directExecutor())
        .transform(v -> v.step(9), directExecutor())
        .transformAsync(v -> immediateFuture(v.step(10)), directExecutor());
  }
}
