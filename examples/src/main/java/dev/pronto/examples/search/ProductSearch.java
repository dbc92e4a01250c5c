package dev.pronto.examples.search;

import dev.pronto.Async;
import dev.pronto.RetryPolicy;
import dev.pronto.TimedOutException;
import dev.pronto.examples.search.Results.Missing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Asks every shop at once, with a cache, retries and a deadline. Threads may share one. */
public final class ProductSearch {
  /** How long a shop may take, retries included, unless the caller says otherwise. */
  public static final Duration DEFAULT_DEADLINE = Duration.ofMillis(1500);

  private static final RetryPolicy RETRIES =
      RetryPolicy.attempts(3)
          .backoff(Duration.ofMillis(100), Duration.ofMillis(400))
          .when(failure -> failure instanceof IOException);

  private final Shops shops;
  private final Duration deadline;
  private final ResultCache cache = new ResultCache();

  /** Makes a search that gives each shop {@code deadline} to answer. */
  public ProductSearch(Shops shops, Duration deadline) {
    this.shops = shops;
    this.deadline = deadline;
  }

  /**
   * Searches for {@code text}. A shop that fails or is too slow is listed as missing, and the rest
   * are still shown. Cancelling the result aborts every request in flight.
   */
  // region: search-fan-out
  public Async<Results> search(String text) {
    return Async.async(
        () -> {
          String query = text.strip().toLowerCase(Locale.ROOT);
          Results known = query.isEmpty() ? merge(query, List.of()) : cache.get(query);
          if (known != null) {
            return known;
          }
          List<Async<Results>> asked = new ArrayList<>();
          for (String shop : Shops.NAMES) {
            asked.add(ask(shop, query));
          }
          Results results = merge(query, Async.collectAll(asked).await());
          if (results.missing().isEmpty()) {
            cache.put(results);
          }
          return results;
        });
  }

  private Async<Results> ask(String shop, String query) {
    return Async.async(
        () -> {
          try {
            var attempts = Async.retry(RETRIES, () -> shops.find(shop, query));
            return new Results(query, attempts.timeout(deadline).await(), List.of());
          } catch (Exception e) { // Never sees this search being cancelled.
            String reason = e instanceof TimedOutException ? "timed out" : "failed";
            return new Results(query, List.of(), List.of(new Missing(shop, reason)));
          }
        });
  }

  // endregion

  private static Results merge(String query, List<Results> parts) {
    List<Product> products = new ArrayList<>();
    List<Missing> missing = new ArrayList<>();
    for (Results part : parts) {
      products.addAll(part.products());
      missing.addAll(part.missing());
    }
    products.sort(Comparator.comparingInt(Product::cents));
    return new Results(query, List.copyOf(products), List.copyOf(missing));
  }
}
