package dev.pronto.benchmarks;

import dev.pronto.Async;
import dev.pronto.concurrent.Channel;
import dev.pronto.stream.AsyncStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Time per element through a bounded queue, from senders to as many receivers. */
public class ChannelHandOff extends StreamWorkload {
  @Param({"1", "64"})
  public int capacity;

  @Param({"1", "4"})
  public int pairs;

  @Benchmark
  public long pronto() {
    Channel<Item> channel = Channel.bounded(capacity);
    List<Async<Long>> workers = new ArrayList<>();
    for (List<Item> part : parts(pairs)) {
      workers.add(
          Async.async(
              () -> {
                for (Item item : part) {
                  channel.send(item.priced()).await();
                }
                return 0L;
              }));
      workers.add(
          Async.async(
              () -> {
                Total total = new Total();
                for (int i = 0; i < part.size(); i++) {
                  total.add(channel.receive().await());
                }
                return total.amount;
              }));
    }
    return sumOfRuns(workers);
  }

  @Benchmark
  public long prontoStream() {
    Channel<Item> channel = Channel.bounded(capacity);
    List<Async<Long>> workers = new ArrayList<>();
    for (List<Item> part : parts(pairs)) {
      workers.add(
          AsyncStream.fromIterable(part).runForEach(item -> channel.send(item.priced())).as(0L));
      workers.add(sumOf(AsyncStream.<Void, Item>fromChannel(channel).take(part.size())));
    }
    return sumOfRuns(workers);
  }

  @Benchmark
  public long arrayBlockingQueue() throws Exception {
    ArrayBlockingQueue<Item> queue = new ArrayBlockingQueue<>(capacity);
    List<Callable<Long>> workers = new ArrayList<>();
    for (List<Item> part : parts(pairs)) {
      workers.add(
          () -> {
            for (Item item : part) {
              queue.put(item.priced());
            }
            return 0L;
          });
      workers.add(
          () -> {
            Total total = new Total();
            for (int i = 0; i < part.size(); i++) {
              total.add(queue.take());
            }
            return total.amount;
          });
    }
    return sumOfThreads(workers);
  }
}
