package dev.pronto.examples.search;

import dev.pronto.Async;
import java.util.List;

/** The back ends of the search. */
@FunctionalInterface
public interface Shops {
  /** Every shop that is searched. */
  List<String> NAMES = List.of("birch", "harbour", "quarry");

  /** Asks one shop. An {@code IOException} means that asking again may help. */
  Async<List<Product>> find(String shop, String query);
}
