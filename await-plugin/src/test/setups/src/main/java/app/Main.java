package app;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import java.time.Duration;

/** Prints "sum 3, cleaned up, timed out". */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    var log = new StringBuilder();
    var work =
        Async.async(
            () -> {
              try {
                return Async.never().await();
              } finally {
                log.append(Source.later(", cleaned up").await());
              }
            });
    Async.async(
            () -> {
              log.append("sum ").append(Source.later(1).await() + Source.later(2).await());
              try {
                return work.timeout(Duration.ofMillis(1)).await();
              } catch (TimedOutException e) {
                return log.append(", timed out");
              }
            })
        .block();
    System.out.println(log);
  }
}
