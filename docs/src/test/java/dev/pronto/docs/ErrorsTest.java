package dev.pronto.docs;

import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.RetryPolicy;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;

/** The snippets of errors.md. */
class ErrorsTest {
  @ParityTest
  void aThrowFailsTheResultAndCatchingRecovers() {
    // region: errors-catching
    Async<Integer> port =
        Async.succeed("eighty")
            .map(Integer::parseInt) // throws, so the result has failed
            .map(n -> n + 1) // skipped
            .catching(NumberFormatException.class, e -> Async.succeed(8080));
    assertEquals(8080, port.block());
    // endregion
  }

  // region: errors-checked
  String readOrDefault(Async<String> settings) {
    try {
      return settings.<IOException>block();
    } catch (IOException e) {
      return "defaults";
    }
  }

  // endregion

  @ParityTest
  void blockLetsACallerCatchACheckedFailure() {
    assertEquals("defaults", readOrDefault(Async.fail(new IOException("gone"))));
    assertEquals("dark", readOrDefault(Async.succeed("dark")));
  }

  private int calls;

  // region: errors-retry
  Async<String> quoteWithRetries() {
    RetryPolicy policy =
        RetryPolicy.attempts(4)
            .backoff(Duration.ofMillis(100), Duration.ofSeconds(2))
            .when(e -> e instanceof IOException || e instanceof TimedOutException);
    return Async.retry(policy, () -> fetchQuote().timeout(Duration.ofSeconds(1)));
  }

  // endregion

  private Async<String> fetchQuote() {
    return switch (++calls) {
      case 1 -> Async.fail(new IOException("reset"));
      case 2 -> Async.never();
      default -> Async.succeed("42.10");
    };
  }

  @ParityTest
  void retriesWithBackoff() {
    try (var scheduler = new TestScheduler()) {
      assertEquals("42.10", scheduler.run(this::quoteWithRetries));
      assertEquals(3, calls);
      assertEquals(millis(100 + 1000 + 200), scheduler.now());
    }
  }

  @ParityTest
  void aCleanupFailureRidesOnTheFailure() {
    // region: errors-suppressed
    Async<Void> upload =
        Async.<Void>fail(new IOException("upload"))
            .ensuring(() -> Async.fail(new IOException("cleanup")));

    IOException failure = assertThrows(IOException.class, upload::block);
    assertEquals("upload", failure.getMessage());
    assertEquals("cleanup", failure.getSuppressed()[0].getMessage());
    // endregion
  }
}
