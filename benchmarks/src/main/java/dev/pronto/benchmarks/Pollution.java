package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.util.concurrent.FluentFuture;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Async;
import dev.pronto.Completer;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Gives a library the profile that it has in a real program, where its {@code map} and {@code
 * flatMap} have seen failed and pending values and many functions.
 */
final class Pollution {
  private static final int ROUNDS = 30_000;

  @SuppressWarnings("StaticAssignmentOfThrowable") // It is never thrown to a caller.
  private static final RuntimeException FAILURE = new IllegalStateException("pollution");

  private static final Value SEED = new Value(1);

  private Pollution() {}

  /** Which input a round has. */
  private enum Input {
    READY,
    FAILED,
    PENDING
  }

  static void pollute(Library library) {
    Input[] inputs = Input.values();
    for (int round = 0; round < ROUNDS; round++) {
      Input input = inputs[round % inputs.length];
      switch (library) {
        case PRONTO -> pronto(input);
        case COMPLETABLE_FUTURE -> completableFuture(input);
        case MUTINY -> mutiny(input);
        case REACTOR -> reactor(input);
        case VERTX -> vertx(input);
        case GUAVA -> guava(input);
        case PLAIN -> {}
      }
    }
  }

  private static void pronto(Input input) {
    Completer<Value> promise = new Completer<>();
    Async<Value> first =
        switch (input) {
          case READY -> Async.succeed(SEED);
          case FAILED -> Async.fail(FAILURE);
          case PENDING -> promise;
        };
    Async<Value> last =
        first
            .map(v -> v.step(1))
            .flatMap(v -> Async.succeed(v.step(2)))
            .map(v -> v.step(3))
            .flatMap(v -> Async.succeed(v.step(4)))
            .map(v -> v.step(5))
            .flatMap(v -> Async.succeed(v.step(6)))
            .map(v -> v.step(7))
            .flatMap(v -> Async.succeed(v.step(8)))
            .map(v -> v.step(9))
            .flatMap(v -> Async.succeed(v.step(10)))
            .map(v -> v.step(11))
            .flatMap(v -> Async.succeed(v.step(12)))
            .catchAll(failure -> Async.succeed(SEED));
    promise.succeed(SEED);
    last.block();
  }

  private static void completableFuture(Input input) {
    CompletableFuture<Value> promise = new CompletableFuture<>();
    CompletableFuture<Value> first =
        switch (input) {
          case READY -> completedFuture(SEED);
          case FAILED -> failedFuture(FAILURE);
          case PENDING -> promise;
        };
    CompletableFuture<Value> last =
        first
            .thenApply(v -> v.step(1))
            .thenCompose(v -> completedFuture(v.step(2)))
            .thenApply(v -> v.step(3))
            .thenCompose(v -> completedFuture(v.step(4)))
            .thenApply(v -> v.step(5))
            .thenCompose(v -> completedFuture(v.step(6)))
            .thenApply(v -> v.step(7))
            .thenCompose(v -> completedFuture(v.step(8)))
            .thenApply(v -> v.step(9))
            .thenCompose(v -> completedFuture(v.step(10)))
            .thenApply(v -> v.step(11))
            .thenCompose(v -> completedFuture(v.step(12)))
            .exceptionally(failure -> SEED);
    promise.complete(SEED);
    last.join();
  }

  private static void mutiny(Input input) {
    List<UniEmitter<? super Value>> promises = new ArrayList<>();
    Uni<Value> first =
        switch (input) {
          case READY -> Uni.createFrom().item(SEED);
          case FAILED -> Uni.createFrom().failure(FAILURE);
          case PENDING -> Uni.createFrom().emitter(promises::add);
        };
    var unused =
        first
            .map(v -> v.step(1))
            .flatMap(v -> Uni.createFrom().item(v.step(2)))
            .map(v -> v.step(3))
            .flatMap(v -> Uni.createFrom().item(v.step(4)))
            .map(v -> v.step(5))
            .flatMap(v -> Uni.createFrom().item(v.step(6)))
            .map(v -> v.step(7))
            .flatMap(v -> Uni.createFrom().item(v.step(8)))
            .map(v -> v.step(9))
            .flatMap(v -> Uni.createFrom().item(v.step(10)))
            .map(v -> v.step(11))
            .flatMap(v -> Uni.createFrom().item(v.step(12)))
            .subscribe()
            .with(value -> {}, failure -> {});
    promises.forEach(promise -> promise.complete(SEED));
  }

  private static void reactor(Input input) {
    List<MonoSink<Value>> promises = new ArrayList<>();
    Mono<Value> first =
        switch (input) {
          case READY -> Mono.just(SEED);
          case FAILED -> Mono.error(FAILURE);
          case PENDING -> Mono.create(promises::add);
        };
    var unused =
        first
            .map(v -> v.step(1))
            .flatMap(v -> Mono.just(v.step(2)))
            .map(v -> v.step(3))
            .flatMap(v -> Mono.just(v.step(4)))
            .map(v -> v.step(5))
            .flatMap(v -> Mono.just(v.step(6)))
            .map(v -> v.step(7))
            .flatMap(v -> Mono.just(v.step(8)))
            .map(v -> v.step(9))
            .flatMap(v -> Mono.just(v.step(10)))
            .map(v -> v.step(11))
            .flatMap(v -> Mono.just(v.step(12)))
            .subscribe(value -> {}, failure -> {});
    promises.forEach(promise -> promise.success(SEED));
  }

  private static void vertx(Input input) {
    Promise<Value> promise = Promise.promise();
    Future<Value> first =
        switch (input) {
          case READY -> succeededFuture(SEED);
          case FAILED -> Future.failedFuture(FAILURE);
          case PENDING -> promise.future();
        };
    var unused =
        first
            .map(v -> v.step(1))
            .compose(v -> succeededFuture(v.step(2)))
            .map(v -> v.step(3))
            .compose(v -> succeededFuture(v.step(4)))
            .map(v -> v.step(5))
            .compose(v -> succeededFuture(v.step(6)))
            .map(v -> v.step(7))
            .compose(v -> succeededFuture(v.step(8)))
            .map(v -> v.step(9))
            .compose(v -> succeededFuture(v.step(10)))
            .map(v -> v.step(11))
            .compose(v -> succeededFuture(v.step(12)))
            .otherwise(SEED);
    promise.complete(SEED);
  }

  @SuppressWarnings("FutureTransformAsync") // It stands for flatMap.
  private static void guava(Input input) {
    SettableFuture<Value> promise = SettableFuture.create();
    ListenableFuture<Value> first =
        switch (input) {
          case READY -> immediateFuture(SEED);
          case FAILED -> Futures.immediateFailedFuture(FAILURE);
          case PENDING -> promise;
        };
    var unused =
        FluentFuture.from(first)
            .transform(v -> v.step(1), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(2)), directExecutor())
            .transform(v -> v.step(3), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(4)), directExecutor())
            .transform(v -> v.step(5), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(6)), directExecutor())
            .transform(v -> v.step(7), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(8)), directExecutor())
            .transform(v -> v.step(9), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(10)), directExecutor())
            .transform(v -> v.step(11), directExecutor())
            .transformAsync(v -> immediateFuture(v.step(12)), directExecutor());
    promise.set(SEED);
  }
}
