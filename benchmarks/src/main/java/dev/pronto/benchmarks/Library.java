package dev.pronto.benchmarks;

/** The contestants, in the order of the report's columns. */
public enum Library {
  PRONTO("pronto", "Pronto"),
  PLAIN("plain", "Plain code"),
  COMPLETABLE_FUTURE("completableFuture", "CompletableFuture"),
  MUTINY("mutiny", "Mutiny"),
  REACTOR("reactor", "Reactor"),
  VERTX("vertx", "Vert.x"),
  GUAVA("guava", "Guava");

  public final String method;
  public final String label;

  Library(String method, String label) {
    this.method = method;
    this.label = label;
  }

  /** The library of a benchmark, given its full name. */
  static Library timedBy(String benchmark) {
    for (Library library : values()) {
      if (benchmark.endsWith("." + library.method)) {
        return library;
      }
    }
    throw new IllegalArgumentException(benchmark + " is not named after a library");
  }
}
