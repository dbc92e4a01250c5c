package dev.pronto.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Gather very many promises, which are completed in random order. */
public class CollectShuffled extends Collect {
  @Param({"100000", "1000000"})
  public int size;

  @Setup
  public void shuffle() {
    List<Integer> indexes = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(indexes, new Random(1));
    order = indexes.stream().mapToInt(Integer::intValue).toArray();
  }
}
