package dev.pronto.benchmarks;

import java.util.List;

/** What every step makes: small, never a cached box, and different if a step is lost or moved. */
public record Value(int n) {
  public Value step(int k) {
    return new Value((n ^ k) * 31 + 1);
  }

  public Value mix(Value other) {
    return step(other.n);
  }

  /** Mixes all of {@code values}, in order. */
  public static Value mixAll(List<Value> values) {
    Value total = new Value(0);
    for (Value value : values) {
      total = total.mix(value);
    }
    return total;
  }
}
