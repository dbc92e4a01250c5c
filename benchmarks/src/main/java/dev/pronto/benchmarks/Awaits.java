package dev.pronto.benchmarks;

import dev.pronto.Async;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;

/** Ten settled values, read one after another, as a block of awaits or as nested continuations. */
public abstract class Awaits extends Workload {
  final Value[] values = IntStream.range(0, 10).mapToObj(Value::new).toArray(Value[]::new);
  final Async<Value>[] asyncs = each(Async::succeed, Async[]::new);
  final CompletableFuture<Value>[] futures =
      each(CompletableFuture::completedFuture, CompletableFuture[]::new);

  @SuppressWarnings("unchecked") // Java has no other way to make an array of a generic type.
  final <T> T[] each(Function<Value, T> wrap, IntFunction<Object[]> array) {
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
}
