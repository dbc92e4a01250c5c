package dev.pronto.benchmarks.breadth;

import static com.google.common.util.concurrent.Futures.immediateFuture;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.benchmarks.Value;
import dev.pronto.benchmarks.Workload;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Makes the inputs of one call, in any library. Pending ones are completed on this thread, in the
 * order they were made, once the wait for the result has begun.
 */
final class Inputs {
  /** Made once, so that no library is charged for a stack trace of ours. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  static final RuntimeException FAILURE = new IllegalStateException("expected");

  final int size;

  /** The values numbered from zero up to the size. */
  final List<Value> items;

  private final boolean pending;
  private final Queue<Runnable> completions = new ArrayDeque<>();
  private @Nullable Object delivered;

  @SuppressWarnings("UnnecessaryLambda") // Made once, so that no peer is charged for it.
  private final Consumer<Object> deliver = value -> delivered = value;

  Inputs(boolean pending, int size) {
    this.pending = pending;
    this.size = size;
    this.items = IntStream.range(0, size).mapToObj(Value::new).toList();
  }

  /** Applies {@code make} to each of the items. */
  <T> List<T> each(Function<Value, T> make) {
    List<T> all = new ArrayList<>(size);
    for (Value item : items) {
      all.add(make.apply(item));
    }
    return all;
  }

  <A> Async<A> async(A value) {
    if (!pending) {
      return Async.succeed(value);
    }
    Completer<A> promise = new Completer<>();
    completions.add(() -> promise.succeed(value));
    return promise;
  }

  Async<Value> failedAsync() {
    if (!pending) {
      return Async.fail(FAILURE);
    }
    Completer<Value> promise = new Completer<>();
    completions.add(() -> promise.fail(FAILURE));
    return promise;
  }

  Running<Value> running(Value value) {
    return async(value).start(Workload.SAME_THREAD);
  }

  <A> CompletableFuture<A> future(A value) {
    if (!pending) {
      return completedFuture(value);
    }
    CompletableFuture<A> promise = new CompletableFuture<>();
    completions.add(() -> promise.complete(value));
    return promise;
  }

  CompletableFuture<Value> failedFuture() {
    if (!pending) {
      return CompletableFuture.failedFuture(FAILURE);
    }
    CompletableFuture<Value> promise = new CompletableFuture<>();
    completions.add(() -> promise.completeExceptionally(FAILURE));
    return promise;
  }

  <A> Mono<A> mono(A value) {
    return pending
        ? Mono.create(sink -> completions.add(() -> sink.success(value)))
        : Mono.just(value);
  }

  Mono<Value> failedMono() {
    return pending
        ? Mono.create(sink -> completions.add(() -> sink.error(FAILURE)))
        : Mono.error(FAILURE);
  }

  <A> Uni<A> uni(A value) {
    return pending
        ? Uni.createFrom().emitter(emitter -> completions.add(() -> emitter.complete(value)))
        : Uni.createFrom().item(value);
  }

  Uni<Value> failedUni() {
    return pending
        ? Uni.createFrom().emitter(emitter -> completions.add(() -> emitter.fail(FAILURE)))
        : Uni.createFrom().failure(FAILURE);
  }

  <A> io.vertx.core.Future<A> vertx(A value) {
    if (!pending) {
      return io.vertx.core.Future.succeededFuture(value);
    }
    Promise<A> promise = Promise.promise();
    completions.add(() -> promise.complete(value));
    return promise.future();
  }

  io.vertx.core.Future<Value> failedVertx() {
    if (!pending) {
      return io.vertx.core.Future.failedFuture(FAILURE);
    }
    Promise<Value> promise = Promise.promise();
    completions.add(() -> promise.fail(FAILURE));
    return promise.future();
  }

  <A> ListenableFuture<A> listenable(A value) {
    if (!pending) {
      return immediateFuture(value);
    }
    SettableFuture<A> promise = SettableFuture.create();
    completions.add(() -> promise.set(value));
    return promise;
  }

  @Nullable Object read(Async<?> result) {
    Async<?> started = pending ? result.start(Workload.SAME_THREAD) : result;
    completeAll();
    return started.block();
  }

  @Nullable Object read(Future<?> result) throws ExecutionException, InterruptedException {
    completeAll();
    return result.get();
  }

  @Nullable Object read(Mono<?> result) {
    delivered = null;
    var unused = result.subscribe(deliver);
    completeAll();
    return delivered;
  }

  @Nullable Object read(Uni<?> result) {
    delivered = null;
    var unused = result.subscribe().with(deliver);
    completeAll();
    return delivered;
  }

  @Nullable Object read(io.vertx.core.Future<?> result) {
    completeAll();
    return result.result();
  }

  private void completeAll() {
    for (Runnable next = completions.poll(); next != null; next = completions.poll()) {
      next.run();
    }
  }
}
