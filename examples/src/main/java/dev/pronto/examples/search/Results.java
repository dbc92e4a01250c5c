package dev.pronto.examples.search;

import java.util.List;

/** What a search found, cheapest first, and which shops gave no answer. */
public record Results(String query, List<Product> products, List<Missing> missing) {
  /** A shop that gave no answer, because it {@code "timed out"} or {@code "failed"}. */
  public record Missing(String shop, String reason) {}
}
