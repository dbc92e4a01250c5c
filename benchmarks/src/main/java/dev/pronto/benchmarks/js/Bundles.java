package dev.pronto.benchmarks.js;

import dev.pronto.Async;
import dev.pronto.js.JsAsync;
import java.time.Duration;
import org.teavm.jso.JSExport;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSPromise;

/** Small programs, each compiled alone to see what Pronto adds to a bundle. */
public final class Bundles {
  private Bundles() {}

  /** Uses nothing of Pronto. */
  public static final class Empty {
    private Empty() {}

    @JSExport
    public static int run(int n) {
      return n + 1;
    }
  }

  /** Uses {@code sleep}, {@code map}, {@code timeout} and {@code toPromise}. */
  public static final class Chain {
    private Chain() {}

    @JSExport
    public static JSPromise<JSNumber> run(int n) {
      return JsAsync.toPromise(
          Async.sleep(Duration.ofMillis(n))
              .map(slept -> JSNumber.valueOf(n + 1))
              .timeout(Duration.ofSeconds(1)));
    }
  }

  /** Awaits imported promises in a loop. */
  public static final class Await {
    private Await() {}

    @JSExport
    public static JSPromise<JSNumber> run(JSPromise<JSNumber> input) {
      return JsAsync.toPromise(
          Async.async(
              () -> {
                int sum = 0;
                for (int i = 0; i < 3; i++) {
                  sum += JsAsync.<JSNumber>fromPromise(input).await().intValue();
                }
                return JSNumber.valueOf(sum);
              }));
    }
  }
}
