package dev.pronto.benchmarks;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Gather very many promises, which are completed in random order. */
// Under G1 with 1 GB, most of every library's time at a million goes to the collector.
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-Xmn1500m", "-XX:+UseParallelGC", "-XX:+AlwaysPreTouch"})
public class CollectShuffled extends Collect {
  @Param({"100000", "1000000"})
  public int size;

  @Setup
  public void shuffle() {
    List<Integer> indexes = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(indexes, new Random(1));
    order = indexes.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Fills as many boxes in the same order, to show what missing the caches costs by itself. */
  @Benchmark
  @Override
  public Value plain() {
    List<Value[]> boxes = promises(() -> new Value[1]);
    for (int i : order) {
      boxes.get(i)[0] = new Value(i);
    }
    return Value.mixAll(Lists.transform(boxes, box -> box[0]));
  }
}
