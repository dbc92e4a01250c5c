package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import dev.pronto.Async;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import reactor.core.publisher.Mono;

/** Ten settled values, read one after another, as a block of awaits or as nested continuations. */
public class Await10 extends Workload {
  final Value[] values = IntStream.range(0, 10).mapToObj(Value::new).toArray(Value[]::new);
  final Async<Value>[] asyncs = each(Async::succeed, Async[]::new);
  final CompletableFuture<Value>[] futures =
      each(CompletableFuture::completedFuture, CompletableFuture[]::new);
  final Uni<Value>[] unis = each(Uni.createFrom()::item, Uni[]::new);
  final Mono<Value>[] monos = each(Mono::just, Mono[]::new);
  final Future<Value>[] vertxFutures = each(Future::succeededFuture, Future[]::new);
  final ListenableFuture<Value>[] listenables =
      each(Futures::immediateFuture, ListenableFuture[]::new);

  @SuppressWarnings("unchecked") // Java has no other way to make an array of a generic type.
  private <T> T[] each(Function<Value, T> wrap, IntFunction<Object[]> array) {
    return (T[]) Arrays.stream(values).map(wrap).toArray(array);
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  @Override
  public Value plain() {
    Value[] in = values;
    return in[0]
        .mix(in[1])
        .mix(in[2])
        .mix(in[3])
        .mix(in[4])
        .mix(in[5])
        .mix(in[6])
        .mix(in[7])
        .mix(in[8])
        .mix(in[9]);
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value pronto() {
    Async<Value>[] in = asyncs;
    return Async.async(
            () ->
                in[0]
                    .await()
                    .mix(in[1].await())
                    .mix(in[2].await())
                    .mix(in[3].await())
                    .mix(in[4].await())
                    .mix(in[5].await())
                    .mix(in[6].await())
                    .mix(in[7].await())
                    .mix(in[8].await())
                    .mix(in[9].await()))
        .block();
  }

  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public Value completableFuture() {
    return nested().join();
  }

  @CompilerControl(CompilerControl.Mode.INLINE)
  final CompletableFuture<Value> nested() {
    return futures[0].thenCompose(this::from1);
  }

  // The nested lambdas, each named so that they fit on the page.

  private CompletableFuture<Value> from1(Value sum) {
    return futures[1].thenCompose(v -> from2(sum.mix(v)));
  }

  private CompletableFuture<Value> from2(Value sum) {
    return futures[2].thenCompose(v -> from3(sum.mix(v)));
  }

  private CompletableFuture<Value> from3(Value sum) {
    return futures[3].thenCompose(v -> from4(sum.mix(v)));
  }

  private CompletableFuture<Value> from4(Value sum) {
    return futures[4].thenCompose(v -> from5(sum.mix(v)));
  }

  private CompletableFuture<Value> from5(Value sum) {
    return futures[5].thenCompose(v -> from6(sum.mix(v)));
  }

  private CompletableFuture<Value> from6(Value sum) {
    return futures[6].thenCompose(v -> from7(sum.mix(v)));
  }

  private CompletableFuture<Value> from7(Value sum) {
    return futures[7].thenCompose(v -> from8(sum.mix(v)));
  }

  private CompletableFuture<Value> from8(Value sum) {
    return futures[8].thenCompose(v -> from9(sum.mix(v)));
  }

  private CompletableFuture<Value> from9(Value sum) {
    return futures[9].thenApply(sum::mix);
  }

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
    return Futures.getDone(nestedListenable());
  }

  @CompilerControl(CompilerControl.Mode.INLINE)
  final ListenableFuture<Value> nestedListenable() {
    return Futures.transformAsync(listenables[0], first -> guavaFrom(1, first), directExecutor());
  }

  private ListenableFuture<Value> guavaFrom(int i, Value sum) {
    return i == 9
        ? Futures.transform(listenables[i], sum::mix, directExecutor())
        : Futures.transformAsync(
            listenables[i], v -> guavaFrom(i + 1, sum.mix(v)), directExecutor());
  }
}
