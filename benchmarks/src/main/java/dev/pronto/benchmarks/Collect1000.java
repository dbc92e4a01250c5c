package dev.pronto.benchmarks;

import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Setup;

/** Gather a thousand promises, which are completed in order. */
public class Collect1000 extends Collect {
  @Setup
  public void inOrder() {
    order = IntStream.range(0, 1000).toArray();
  }
}
