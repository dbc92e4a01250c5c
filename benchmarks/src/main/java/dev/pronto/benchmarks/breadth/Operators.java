package dev.pronto.benchmarks.breadth;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static dev.pronto.benchmarks.breadth.Inputs.FAILURE;
import static dev.pronto.benchmarks.breadth.Row.single;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.util.concurrent.Futures;
import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Pair;
import dev.pronto.RetryPolicy;
import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Steps;
import dev.pronto.benchmarks.Value;
import dev.pronto.jvm.JvmAsync;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** The operators and bridges that take a fixed number of inputs. */
final class Operators {
  static final Value A = new Value(1);
  static final Value B = new Value(2);
  static final Value AB = A.mix(B);
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private Operators() {}

  static List<Row> all() {
    return Stream.of(
            creating(), transforming(), combining(), recovering(), cleaningUp(), bridging())
        .flatMap(List::stream)
        .toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The nested future is the input of flatten.
  private static List<Row> creating() {
    return List.of(
        single("succeed, widen, isSettled, start, block", A)
            .pronto(in -> Async.widen(in.async(A)))
            .future(in -> in.future(A)),
        single("attempt", AB)
            .pronto(in -> in.async(A).flatMap(a -> Async.attempt(() -> a.mix(B))))
            .future(
                in ->
                    in.future(A)
                        .thenCompose(
                            a -> CompletableFuture.supplyAsync(() -> a.mix(B), Runnable::run))),
        single("run", A)
            .pronto(in -> in.async(A).flatMap(a -> Async.run(() -> {}).as(a)))
            .future(
                in ->
                    in.future(A)
                        .thenCompose(
                            a ->
                                CompletableFuture.runAsync(() -> {}, Runnable::run)
                                    .thenApply(x -> a))),
        single("promise", A)
            .pronto(in -> in.async(A).flatMap(a -> Async.promise(promise -> promise.succeed(a))))
            .reactor(in -> in.mono(A).flatMap(a -> Mono.create(sink -> sink.success(a))))
            .vertx(in -> in.vertx(A).compose(a -> Future.future(promise -> promise.complete(a)))),
        single("defer", A)
            .pronto(in -> Async.defer(() -> in.async(A)))
            .reactor(in -> Mono.defer(() -> in.mono(A)))
            .mutiny(in -> Uni.createFrom().deferred(() -> in.uni(A))),
        single("async, await", AB)
            .pronto(in -> Async.async(() -> in.async(A).await().mix(in.async(B).await())))
            .future(in -> in.future(A).thenCompose(a -> in.future(B).thenApply(a::mix)))
            .vertx(in -> in.vertx(A).compose(a -> in.vertx(B).map(a::mix))),
        single("when, unless", B)
            .pronto(in -> Async.when(true, () -> Async.unless(false, () -> in.async(A))).as(B))
            .future(in -> in.future(A).thenAccept(a -> {}).thenApply(x -> B)),
        single("flatten", A)
            .pronto(in -> Async.flatten(in.async(in.async(A))))
            .future(in -> in.future(in.future(A)).thenCompose(inner -> inner)));
  }

  private static List<Row> transforming() {
    return List.of(
        single("map", AB)
            .pronto(in -> in.async(A).map(a -> a.mix(B)))
            .future(in -> in.future(A).thenApply(a -> a.mix(B)))
            .mutiny(in -> in.uni(A).map(a -> a.mix(B)))
            .reactor(in -> in.mono(A).map(a -> a.mix(B)))
            .vertx(in -> in.vertx(A).map(a -> a.mix(B)))
            .guava(in -> Futures.transform(in.listenable(A), a -> a.mix(B), directExecutor())),
        single("flatMap", AB)
            .pronto(in -> in.async(A).flatMap(a -> in.async(a.mix(B))))
            .future(in -> in.future(A).thenCompose(a -> in.future(a.mix(B))))
            .mutiny(in -> in.uni(A).flatMap(a -> in.uni(a.mix(B))))
            .reactor(in -> in.mono(A).flatMap(a -> in.mono(a.mix(B))))
            .vertx(in -> in.vertx(A).compose(a -> in.vertx(a.mix(B))))
            .guava(
                in ->
                    Futures.transformAsync(
                        in.listenable(A), a -> in.listenable(a.mix(B)), directExecutor())),
        single("tap", A)
            .pronto(in -> in.async(A).tap(a -> in.async(B)))
            .future(in -> in.future(A).thenCompose(a -> in.future(B).thenApply(b -> a)))
            .mutiny(in -> in.uni(A).call(a -> in.uni(B))),
        single("unit, as", B)
            .pronto(in -> in.async(A).unit().as(B))
            .future(in -> in.future(A).thenAccept(a -> {}).thenApply(x -> B))
            .vertx(in -> in.vertx(A).mapEmpty().map(B)));
  }

  private static List<Row> combining() {
    return List.of(
        single("andThen", B)
            .pronto(in -> in.async(A).andThen(in.async(B)))
            .future(in -> in.future(A).thenCombine(in.future(B), (a, b) -> b))
            .mutiny(in -> in.uni(A).replaceWith(in.uni(B)))
            .reactor(in -> in.mono(A).then(in.mono(B))),
        single("andAlso", A)
            .pronto(in -> in.async(A).andAlso(in.async(B)))
            .future(in -> in.future(A).thenCombine(in.future(B), (a, b) -> a)),
        single("zip", new Pair<>(A, B))
            .pronto(in -> in.async(A).zip(in.async(B)))
            .future(in -> in.future(A).thenCombine(in.future(B), Pair::new)),
        single("zipWith", AB)
            .pronto(in -> in.async(A).zipWith(in.async(B), Value::mix))
            .future(in -> in.future(A).thenCombine(in.future(B), Value::mix))
            .mutiny(in -> Uni.combine().all().unis(in.uni(A), in.uni(B)).with(Value::mix))
            .reactor(in -> in.mono(A).zipWith(in.mono(B), Value::mix)),
        single("zip of three", AB.mix(A))
            .pronto(
                in ->
                    Async.zip(in.async(A), in.async(B), in.async(A))
                        .map(all -> all.first().mix(all.second()).mix(all.third())))
            .future(
                in ->
                    in.future(A)
                        .thenCombine(in.future(B), Value::mix)
                        .thenCombine(in.future(A), Value::mix)),
        single("zip of four", AB.mix(A).mix(B))
            .pronto(
                in ->
                    Async.zip(in.async(A), in.async(B), in.async(A), in.async(B))
                        .map(
                            all ->
                                all.first().mix(all.second()).mix(all.third()).mix(all.fourth())))
            .future(
                in ->
                    in.future(A)
                        .thenCombine(in.future(B), Value::mix)
                        .thenCombine(in.future(A), Value::mix)
                        .thenCombine(in.future(B), Value::mix)),
        single("select, never", new Either.Left<>(A))
            .pronto(in -> Async.select(in.async(A), Async.never()))
            .future(in -> in.future(A).applyToEither(new CompletableFuture<>(), Either.Left::new))
            .reactor(in -> in.mono(A).or(Mono.never()).map(Either.Left::new)));
  }

  private static List<Row> recovering() {
    return List.of(
        single("catchAll", B)
            .pronto(in -> in.failedAsync().catchAll(cause -> in.async(B)))
            .future(in -> in.failedFuture().exceptionallyCompose(cause -> in.future(B)))
            .mutiny(in -> in.failedUni().onFailure().recoverWithUni(cause -> in.uni(B)))
            .reactor(in -> in.failedMono().onErrorResume(cause -> in.mono(B)))
            .vertx(in -> in.failedVertx().recover(cause -> in.vertx(B))),
        single("catchAll of a success", A)
            .pronto(in -> in.async(A).catchAll(cause -> in.async(B)))
            .future(in -> in.future(A).exceptionallyCompose(cause -> in.future(B))),
        single("catching", B)
            .pronto(
                in -> in.failedAsync().catching(IllegalStateException.class, cause -> in.async(B)))
            .future(
                in ->
                    in.failedFuture()
                        .exceptionallyCompose(
                            cause ->
                                cause instanceof IllegalStateException
                                    ? in.future(B)
                                    : failedFuture(cause))),
        single("orElse", B)
            .pronto(in -> in.failedAsync().orElse(() -> in.async(B)))
            .future(in -> in.failedFuture().exceptionallyCompose(cause -> in.future(B))),
        single("mapError", B)
            .pronto(
                in -> in.failedAsync().mapError(cause -> FAILURE).orElse(() -> Async.succeed(B)))
            .reactor(in -> in.failedMono().onErrorMap(cause -> FAILURE).onErrorReturn(B)),
        single("foldCause", B)
            .pronto(in -> in.failedAsync().foldCause(cause -> B, a -> a))
            .future(in -> in.failedFuture().handle((a, cause) -> cause != null ? B : a))
            .vertx(in -> in.failedVertx().otherwise(cause -> B)),
        single("either", new Either.Right<>(A))
            .pronto(in -> in.async(A).either())
            .future(
                in ->
                    in.future(A)
                        .handle(
                            (a, cause) ->
                                cause != null ? new Either.Left<>(cause) : new Either.Right<>(a))),
        single("fail, through ten steps", B)
            .pronto(in -> Steps.ten(in.failedAsync()).orElse(() -> Async.succeed(B)))
            .future(in -> Steps.ten(in.failedFuture()).exceptionally(cause -> B))
            .reactor(in -> Steps.ten(in.failedMono()).onErrorReturn(B))
            .mutiny(in -> Steps.ten(in.failedUni()).onFailure().recoverWithItem(B))
            .vertx(in -> Steps.ten(in.failedVertx()).otherwise(B)),
        single("map that throws", B)
            .pronto(in -> in.async(A).map(Operators::raise).orElse(() -> Async.succeed(B)))
            .future(in -> in.future(A).thenApply(Operators::raise).exceptionally(cause -> B))
            .reactor(in -> in.mono(A).map(Operators::raise).onErrorReturn(B))
            .vertx(in -> in.vertx(A).map(Operators::raise).otherwise(B)),
        single("zipWith of a failure", B)
            .pronto(
                in ->
                    in.failedAsync()
                        .zipWith(in.async(A), Value::mix)
                        .orElse(() -> Async.succeed(B)))
            .future(
                in ->
                    in.failedFuture()
                        .thenCombine(in.future(A), Value::mix)
                        .exceptionally(cause -> B))
            .reactor(in -> in.failedMono().zipWith(in.mono(A), Value::mix).onErrorReturn(B)),
        single("retry, twice", A)
            .pronto(
                in -> {
                  int[] calls = {0};
                  return Async.retry(
                      RetryPolicy.attempts(3),
                      () -> calls[0]++ < 2 ? in.failedAsync() : in.async(A));
                })
            .future(
                in ->
                    in.failedFuture()
                        .exceptionallyCompose(cause -> in.failedFuture())
                        .exceptionallyCompose(cause -> in.future(A)))
            .reactor(
                in -> {
                  int[] calls = {0};
                  return Mono.defer(() -> calls[0]++ < 2 ? in.failedMono() : in.mono(A)).retry(2);
                }));
  }

  private static Value raise(Value unused) {
    throw FAILURE;
  }

  private static List<Row> cleaningUp() {
    return List.of(
        single("ensuring, done", A)
            .pronto(in -> in.async(A).ensuring(Async::done))
            .future(in -> in.future(A).whenComplete((a, cause) -> {}))
            .mutiny(in -> in.uni(A).eventually(() -> Uni.createFrom().voidItem()))
            .vertx(in -> in.vertx(A).eventually(Future::succeededFuture)),
        single("onCancel", A)
            .pronto(in -> in.async(A).onCancel(Async::done))
            .reactor(in -> in.mono(A).doOnCancel(() -> {}))
            .mutiny(in -> in.uni(A).onCancellation().call(() -> Uni.createFrom().voidItem())),
        single("uncancelable", A)
            .pronto(in -> in.async(A).uncancelable())
            .future(in -> in.future(A).copy())
            .guava(in -> Futures.nonCancellationPropagating(in.listenable(A))),
        single("timeout", A)
            .pronto(in -> in.async(A).timeout(LIMIT))
            .future(in -> in.future(A).orTimeout(30, TimeUnit.SECONDS)),
        single("using", AB)
            .pronto(in -> Async.using(in.async(A), a -> in.async(a.mix(B)), in::async))
            .reactor(in -> Mono.usingWhen(in.mono(A), a -> in.mono(a.mix(B)), in::mono)));
  }

  private static List<Row> bridging() {
    return List.of(
        single("JvmAsync.fromCompletionStage", A)
            .pronto(in -> JvmAsync.fromCompletionStage(in.future(A)))
            .reactor(in -> Mono.fromFuture(in.future(A), true))
            .vertx(in -> Future.fromCompletionStage(in.future(A))),
        single("JvmAsync.fromOwnedStage", A)
            .pronto(in -> JvmAsync.fromOwnedStage(in.future(A)))
            .reactor(in -> Mono.fromFuture(in.future(A))),
        single("JvmAsync.fromFuture", A)
            .pronto(in -> JvmAsync.fromFuture(in.future(A)))
            .reactor(in -> Mono.fromFuture(in.future(A), true)),
        single("JvmAsync.toCompletableFuture", A)
            .by(Library.PRONTO.method, in -> in.read(JvmAsync.toCompletableFuture(in.async(A))))
            .by(Library.REACTOR.method, in -> in.read(in.mono(A).toFuture()))
            .by(
                Library.VERTX.method,
                in -> in.read(in.vertx(A).toCompletionStage().toCompletableFuture())),
        single("Running.outcome", new Outcome.Succeeded<>(A))
            .pronto(in -> in.running(A).outcome())
            .future(in -> in.future(A).handle((a, cause) -> new Outcome.Succeeded<>(a))),
        single("startAndForget", A)
            .pronto(
                in -> {
                  Completer<Value> seen = new Completer<>();
                  in.async(A).map(seen::succeed).startAndForget();
                  return seen;
                })
            .future(
                in -> {
                  CompletableFuture<Value> seen = new CompletableFuture<>();
                  var unused = in.future(A).thenApply(seen::complete);
                  return seen;
                }));
  }
}
