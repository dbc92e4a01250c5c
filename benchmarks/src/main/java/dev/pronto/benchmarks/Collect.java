package dev.pronto.benchmarks;

import dev.pronto.Async;
import dev.pronto.Completer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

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

  final <P> List<P> promises(Supplier<P> make) {
    List<P> promises = emptyList();
    for (int i = 0; i < order.length; i++) {
      promises.add(make.get());
    }
    return promises;
  }

  final <P> List<P> emptyList() {
    List<P> list = new ArrayList<>(order.length);
    escaped = list;
    return list;
  }
}
