package dev.pronto.benchmarks;

import com.google.common.collect.Lists;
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
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Make promises, gather them into a list, complete them one by one, read the list. */
public abstract class Collect extends Workload {
  /** The indexes of the promises, in the order in which they are completed. */
  int[] order = {};

  /** Where the promises escape to. */
  List<?> escaped = List.of();

  @Override
  public Value plain() {
    return Value.mixAll(IntStream.range(0, order.length).mapToObj(Value::new).toList());
  }

  /** The promises are completed before the read. */
  @Benchmark
  public Value pronto() {
    List<Completer<Value>> promises = promises(Completer::new);
    return completeThenRead(promises, Async.collectAll(promises));
  }

  /** The promises are completed after the wait has begun, as they are for every peer. */
  @Benchmark
  public Value prontoWaiting() {
    List<Completer<Value>> promises = promises(Completer::new);
    return completeThenRead(promises, Async.<Value>collectAll(promises).start(SAME_THREAD));
  }

  private Value completeThenRead(List<Completer<Value>> promises, Async<List<Value>> all) {
    for (int i : order) {
      promises.get(i).succeed(new Value(i));
    }
    return Value.mixAll(all.block());
  }

  @Benchmark
  public Value completableFuture() {
    List<CompletableFuture<Value>> promises = promises(CompletableFuture::new);
    CompletableFuture<List<Value>> all = Peers.allAsList(promises);
    for (int i : order) {
      promises.get(i).complete(new Value(i));
    }
    return Value.mixAll(all.join());
  }

  @Benchmark
  public Value mutiny() {
    List<UniEmitter<? super Value>> emitters = emptyList();
    List<Uni<Value>> unis = promises(() -> Uni.createFrom().emitter(emitters::add));
    subscribe(Uni.join().all(unis).andFailFast().map(Value::mixAll));
    for (int i : order) {
      emitters.get(i).complete(new Value(i));
    }
    return delivered;
  }

  @Benchmark
  public Value reactor() {
    List<MonoSink<Value>> sinks = emptyList();
    List<Mono<Value>> monos = promises(() -> Mono.create(sinks::add));
    subscribe(Mono.zip(monos, Peers::mixAll));
    for (int i : order) {
      sinks.get(i).success(new Value(i));
    }
    return delivered;
  }

  @Benchmark
  public Value vertx() {
    List<Promise<Value>> promises = promises(Promise::promise);
    var all = Future.all(Lists.transform(promises, Promise::future));
    for (int i : order) {
      promises.get(i).complete(new Value(i));
    }
    return Value.mixAll(all.result().list());
  }

  @Benchmark
  public Value guava() throws ExecutionException {
    List<SettableFuture<Value>> promises = promises(SettableFuture::create);
    ListenableFuture<List<Value>> all = Futures.allAsList(promises);
    for (int i : order) {
      promises.get(i).set(new Value(i));
    }
    return Value.mixAll(Futures.getDone(all));
  }

  final <P> List<P> promises(Supplier<P> make) {
    List<P> promises = emptyList();
    for (int i = 0; i < order.length; i++) {
      promises.add(make.get());
    }
    return promises;
  }

  private <P> List<P> emptyList() {
    List<P> list = new ArrayList<>(order.length);
    escaped = list;
    return list;
  }
}
