package dev.pronto.benchmarks;

import dev.pronto.Async;
import org.openjdk.jmh.annotations.Setup;

/**
 * The polluted workload once a function given to Pronto has thrown, after which the JIT must
 * compile the handlers in {@code map} and {@code flatMap}.
 */
public class Ready10Thrown extends Ready10Polluted {
  @Setup
  public void throwOnce() {
    var unused =
        Async.succeed(seed)
            .map(
                value -> {
                  throw new IllegalStateException("pollution");
                });
  }
}
