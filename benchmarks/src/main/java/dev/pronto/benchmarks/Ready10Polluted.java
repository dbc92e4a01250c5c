package dev.pronto.benchmarks;

import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Ten steps on a settled value, after the library has seen all kinds of values and functions. */
public class Ready10Polluted extends Ready10 {
  @Setup
  public void pollute(BenchmarkParams params) {
    Pollution.pollute(Library.timedBy(params.getBenchmark()));
  }
}
