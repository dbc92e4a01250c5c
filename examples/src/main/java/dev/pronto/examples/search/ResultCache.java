package dev.pronto.examples.search;

import dev.pronto.Schedulers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest results, kept for a while. It reads the scheduler's clock, so tests can move time. */
final class ResultCache {
  static final int CAPACITY = 100;
  static final Duration LIFETIME = Duration.ofSeconds(30);

  private record Entry(Results results, long storedAt) {}

  private final Map<String, Entry> oldestFirst = new LinkedHashMap<>();

  synchronized @Nullable Results get(String query) {
    Entry entry = oldestFirst.get(query);
    return entry != null && now() - entry.storedAt() < LIFETIME.toNanos() ? entry.results() : null;
  }

  synchronized void put(Results results) {
    oldestFirst.remove(results.query());
    oldestFirst.put(results.query(), new Entry(results, now()));
    if (oldestFirst.size() > CAPACITY) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
  }

  private static long now() {
    return Schedulers.current().nanoTime();
  }
}
