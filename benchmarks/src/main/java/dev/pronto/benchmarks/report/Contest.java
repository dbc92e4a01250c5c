package dev.pronto.benchmarks.report;

import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One of Pronto's figures, beside those of the peers and plain code for the same workload. */
record Contest(Measurement pronto, List<Measurement> others) {
  /** The workload and Pronto's form of it, as in {@code Loop1000Await}. */
  String name() {
    return pronto.workload() + pronto.library().substring(Library.PRONTO.method.length());
  }

  Optional<Measurement> other(String library) {
    return others.stream().filter(figure -> figure.library().equals(library)).findFirst();
  }

  Optional<Measurement> bestPeer() {
    return others.stream()
        .filter(figure -> !figure.library().equals(Library.PLAIN.method))
        .min(Comparator.comparingDouble(Measurement::value));
  }

  /** How many times as fast as the best peer Pronto is; NaN if there is none. */
  double speedUp() {
    return speedUpOver(bestPeer());
  }

  double speedUpOver(String library) {
    return speedUpOver(other(library));
  }

  private double speedUpOver(Optional<Measurement> rival) {
    return rival.map(figure -> figure.value() / pronto.value()).orElse(Double.NaN);
  }
}
