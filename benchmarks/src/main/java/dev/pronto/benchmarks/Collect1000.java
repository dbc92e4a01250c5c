package dev.pronto.benchmarks;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.SettableFuture;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Gather a thousand promises, which are completed in order. */
public class Collect1000 extends Collect {
  @Setup
  public void inOrder() {
    order = IntStream.range(0, 1000).toArray();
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
}
