package dev.pronto.harness;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** A JavaScript engine that runs {@code runner.mjs} and is kept from test to test. */
interface JsHost {
  /** Begins the verdict on a test that passed; its trace follows. Any other describes a failure. */
  String PASS = "PASS";

  /** Begins the console line that carries a verdict. */
  String VERDICT_MARK = "@@verdict ";

  /** Has the runner run a test, and returns the verdict. */
  String run(String request, Duration timeout);

  /** Ends the process or page. The next test gets a new one. */
  void reset();

  static String decode(String verdictLine) {
    return URLDecoder.decode(verdictLine.substring(VERDICT_MARK.length()), StandardCharsets.UTF_8);
  }

  static String hung(Duration timeout) {
    return "The test hung: it did not finish within " + timeout.toSeconds() + " s";
  }
}
