package dev.pronto.examples.search;

import dev.pronto.Async;

/** The one thing that each platform supplies. */
@FunctionalInterface
public interface Http {
  /** Sends a request, which cancellation aborts. A network fault is an {@code IOException}. */
  Async<Reply> get(String url);

  /** A whole response. */
  record Reply(int status, String body) {}
}
