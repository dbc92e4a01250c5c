package dev.pronto.benchmarks;

import java.util.Locale;

/**
 * One figure.
 *
 * @param library the name of the benchmark's method, such as {@code prontoAwait}
 * @param value nanoseconds per operation, unless the workload says otherwise
 * @param bytes bytes allocated per operation, or NaN if that was not measured
 */
public record Measurement(String workload, String library, double value, double bytes) {
  public Measurement(String workload, String library, double value) {
    this(workload, library, value, Double.NaN);
  }

  /** Reads what {@link #line} wrote. */
  public static Measurement parse(String line) {
    String[] cells = line.split("\t", -1);
    return new Measurement(
        cells[0], cells[1], Double.parseDouble(cells[2]), Double.parseDouble(cells[3]));
  }

  /** The form in which a figure leaves the process that took it, and is kept. */
  public String line() {
    return String.format(Locale.ROOT, "%s\t%s\t%.2f\t%.1f", workload, library, value, bytes);
  }
}
