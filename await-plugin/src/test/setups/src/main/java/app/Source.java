package app;

import dev.pronto.Async;

final class Source {
  private Source() {}

  static <T> Async<T> later(T value) {
    return Async.yieldNow().as(value);
  }
}
