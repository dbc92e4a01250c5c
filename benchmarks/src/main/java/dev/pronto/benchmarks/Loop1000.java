package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Mono;

/**
 * A thousand turns, each waiting on a promise that this thread completes once the wait has begun.
 */
public class Loop1000 extends Workload {
  private static final int TURNS = 1000;

  @Override
  public Value plain() {
    Value sum = seed;
    for (int turn = 0; turn < TURNS; turn++) {
      sum = sum.mix(new Value(turn));
    }
    return sum;
  }

  @Benchmark
  public Value pronto() {
    return feed(prontoFrom(0, seed));
  }

  private Async<Value> prontoFrom(int turn, Value sum) {
    return turn == TURNS
        ? Async.succeed(sum)
        : nextCompleter().flatMap(v -> prontoFrom(turn + 1, sum.mix(v)));
  }

  @Benchmark
  public Value prontoAwait() {
    return feed(
        Async.async(
            () -> {
              Value sum = seed;
              for (int turn = 0; turn < TURNS; turn++) {
                sum = sum.mix(nextCompleter().await());
              }
              return sum;
            }));
  }

  private Completer<Value> nextCompleter() {
    completer = new Completer<>();
    return completer;
  }

  private Value feed(Async<Value> loop) {
    Running<Value> result = loop.start(SAME_THREAD);
    for (int turn = 0; turn < TURNS; turn++) {
      if (!completer.succeed(new Value(turn))) {
        throw new IllegalStateException("The loop had not begun to wait for turn " + turn);
      }
    }
    return result.block();
  }

  @Benchmark
  public Value completableFuture() {
    CompletableFuture<Value> result = futureFrom(0, seed);
    for (int turn = 0; turn < TURNS; turn++) {
      future.complete(new Value(turn));
    }
    return result.join();
  }

  private CompletableFuture<Value> futureFrom(int turn, Value sum) {
    if (turn == TURNS) {
      return completedFuture(sum);
    }
    future = new CompletableFuture<>();
    return future.thenCompose(v -> futureFrom(turn + 1, sum.mix(v)));
  }

  @Benchmark
  public Value mutiny() {
    subscribe(mutinyFrom(0, seed));
    for (int turn = 0; turn < TURNS; turn++) {
      emitter.complete(new Value(turn));
    }
    return delivered;
  }

  private Uni<Value> mutinyFrom(int turn, Value sum) {
    return turn == TURNS
        ? Uni.createFrom().item(sum)
        : pendingUni().flatMap(v -> mutinyFrom(turn + 1, sum.mix(v)));
  }

  @Benchmark
  public Value reactor() {
    subscribe(reactorFrom(0, seed));
    for (int turn = 0; turn < TURNS; turn++) {
      sink.success(new Value(turn));
    }
    return delivered;
  }

  private Mono<Value> reactorFrom(int turn, Value sum) {
    return turn == TURNS
        ? Mono.just(sum)
        : pendingMono().flatMap(v -> reactorFrom(turn + 1, sum.mix(v)));
  }

  @Benchmark
  public Value vertx() {
    Future<Value> result = vertxFrom(0, seed);
    for (int turn = 0; turn < TURNS; turn++) {
      promise.complete(new Value(turn));
    }
    return result.result();
  }

  private Future<Value> vertxFrom(int turn, Value sum) {
    if (turn == TURNS) {
      return succeededFuture(sum);
    }
    promise = Promise.promise();
    return promise.future().compose(v -> vertxFrom(turn + 1, sum.mix(v)));
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    ListenableFuture<Value> result = guavaFrom(0, seed);
    for (int turn = 0; turn < TURNS; turn++) {
      settable.set(new Value(turn));
    }
    return Futures.getDone(result);
  }

  private ListenableFuture<Value> guavaFrom(int turn, Value sum) {
    if (turn == TURNS) {
      return immediateFuture(sum);
    }
    settable = SettableFuture.create();
    return Futures.transformAsync(settable, v -> guavaFrom(turn + 1, sum.mix(v)), directExecutor());
  }
}
