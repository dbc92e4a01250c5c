package dev.pronto.examples.search.jvm;

import dev.pronto.examples.search.ProductSearch;

/** Serves the page and the shops on one port and the search service on the next, until stopped. */
public final class Serve {
  private Serve() {}

  /** Takes the first port from the system property {@code port}, by default 8080. */
  public static void main(String[] args) throws InterruptedException {
    int port = Integer.parseInt(System.getProperty("port", "8080"));
    int next = port == 0 ? 0 : port + 1;
    try (var site = new ShopSite(port);
        var service = SearchService.start(next, site.origin(), ProductSearch.DEFAULT_DEADLINE)) {
      System.out.println("Page:    " + site.origin() + "/");
      System.out.println("Service: " + service.origin() + "/search?q=lamp");
      System.out.println("Press Ctrl-C to stop.");
      Thread.currentThread().join();
    }
  }
}
