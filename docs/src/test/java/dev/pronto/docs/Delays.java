package dev.pronto.docs;

import dev.pronto.Async;
import java.time.Duration;

/** Stands in for the slow calls of the manual's examples. */
public final class Delays {
  private Delays() {}

  public static <A> Async<A> after(int millis, A value) {
    return Async.sleep(millis(millis)).as(value);
  }

  public static <A> Async<A> failAfter(int millis, Throwable cause) {
    return Async.sleep(millis(millis)).flatMap(slept -> Async.fail(cause));
  }

  public static Duration millis(int millis) {
    return Duration.ofMillis(millis);
  }
}
