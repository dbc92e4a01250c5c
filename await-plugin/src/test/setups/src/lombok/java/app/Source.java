package app;

import dev.pronto.Async;
import lombok.Value;

/** Replaces the plain Source in the set-ups that have Lombok. */
@Value
class Source<T> {
  T value;

  static <T> Async<T> later(T value) {
    return Async.async(() -> new Source<>(Async.yieldNow().as(value).await()).getValue());
  }
}
