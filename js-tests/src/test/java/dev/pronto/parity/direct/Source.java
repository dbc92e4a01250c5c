package dev.pronto.parity.direct;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.function.Fn;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.List;

/** Hands out values to await, some settled and some pending. */
final class Source {
  /** One bit for each value in turn, set if it is pending. */
  private int pattern;

  private Source(int pattern) {
    this.pattern = pattern;
  }

  /** Checks a block's result with all its awaits settled, all pending, and alternating. */
  static void check(Object expected, Fn<Source, Async<?>> block) {
    for (int pattern : List.of(0, -1, 0x55555555, 0xAAAAAAAA)) {
      try (var scheduler = new TestScheduler()) {
        Object actual = scheduler.run(() -> block.apply(new Source(pattern)));
        assertEquals(expected, actual, "with the pattern " + pattern);
      }
    }
  }

  <T> Async<T> of(T value) {
    return delay().as(value);
  }

  <T> Async<T> failing(Throwable cause) {
    return delay().flatMap(unused -> Async.fail(cause));
  }

  private Async<Void> delay() {
    pattern = Integer.rotateRight(pattern, 1);
    return pattern < 0 ? Async.sleep(Duration.ofMillis(1)) : Async.done();
  }
}
