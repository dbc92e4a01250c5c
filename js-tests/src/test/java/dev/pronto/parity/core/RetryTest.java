package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.RetryPolicy;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** {@code retry} and {@link RetryPolicy}. */
class RetryTest {
  /** An attempt that notes when it is called and fails with its number until the given call. */
  private static final class Flaky implements Callable<Async<String>> {
    final List<Long> times = new ArrayList<>();
    private final World world;
    private final int succeedsOn;

    Flaky(World world, int succeedsOn) {
      this.world = world;
      this.succeedsOn = succeedsOn;
    }

    @Override
    public Async<String> call() {
      times.add(world.now());
      return times.size() == succeedsOn ? Async.succeed("a") : Boom.fail("call " + times.size());
    }
  }

  private static final int NEVER = -1;

  @ParityTest
  void attemptsCountsEveryCallAndTheLastFailureIsDelivered() {
    forEach(
        Source.ALL,
        (w, source) -> {
          var flaky = new Flaky(w, NEVER);
          w.assertRuns(
              "failed: call 3 at " + 3 * source.arrival,
              () -> Async.retry(RetryPolicy.attempts(3), () -> source.of(w, flaky.call())));
        });
  }

  @ParityTest
  void stopsAtTheFirstSuccess() {
    forEach(
        List.of(
            RetryPolicy.attempts(3),
            RetryPolicy.attempts(Integer.MAX_VALUE),
            RetryPolicy.forever()),
        (w, policy) -> {
          var flaky = new Flaky(w, 3);
          w.assertRuns("a at 0", () -> Async.retry(policy, flaky));
          assertEquals(3, flaky.times.size());
        });
  }

  /** Rule 1. */
  @ParityTest
  void aFirstAttemptThatIsSettledGivesASettledResult() {
    RetryPolicy policy = RetryPolicy.attempts(3).backoff(ms(10), ms(10));
    assertTrue(Async.retry(policy, () -> Async.succeed("a")).isSettled());
  }

  @ParityTest
  void delaysDoubleUpToTheCapAndNoneFollowsTheLastAttempt() {
    try (var w = new World()) {
      var flaky = new Flaky(w, NEVER);
      w.assertRuns(
          "failed: call 6 at 170",
          () -> Async.retry(RetryPolicy.attempts(6).backoff(ms(10), ms(50)), flaky));
      assertEquals("[0, 10, 30, 70, 120, 170]", show(flaky.times));
    }
  }

  @ParityTest
  void backoffNeverOverflows() {
    try (var w = new World()) {
      RetryPolicy capped = RetryPolicy.attempts(200).backoff(ms(1), ms(4));
      w.assertRuns("failed: call 200 at 791", () -> Async.retry(capped, new Flaky(w, NEVER)));

      Duration longest = Duration.ofSeconds(Long.MAX_VALUE);
      var flaky = new Flaky(w, NEVER);
      RetryPolicy huge = RetryPolicy.forever().backoff(longest, longest).jitter(0.5);
      w.assertRuns("failed: timeout at 1791", () -> Async.retry(huge, flaky).timeout(ms(1000)));
      assertEquals(1, flaky.times.size());
    }
  }

  @ParityTest
  void jitterVariesEachDelayWithinItsFractionAndUnderTheCap() {
    try (var w = new World()) {
      var flaky = new Flaky(w, 200);
      RetryPolicy policy = RetryPolicy.forever().backoff(ms(1000), ms(1000)).jitter(0.25);
      assertEquals("a", w.clock.run(() -> Async.retry(policy, flaky)));
      Set<Long> delays = new HashSet<>();
      for (int i = 1; i < flaky.times.size(); i++) {
        delays.add(flaky.times.get(i) - flaky.times.get(i - 1));
      }
      assertTrue(delays.size() > 10, delays::toString);
      assertTrue(delays.stream().allMatch(d -> d >= 749 && d <= 1001), delays::toString);
    }
  }

  @ParityTest
  void whenLimitsWhatIsRetried() {
    try (var w = new World()) {
      RetryPolicy policy = RetryPolicy.forever().when(e -> !e.getMessage().equals("call 3"));
      w.assertRuns("failed: call 3 at 0", () -> Async.retry(policy, new Flaky(w, NEVER)));
    }
  }

  @ParityTest
  void anErrorIsNotRetriedButAThrowAndATimeoutAre() {
    try (var w = new World()) {
      RetryPolicy twice = RetryPolicy.attempts(2);
      w.assertRuns(
          "failed: fatal at 10",
          () ->
              Async.retry(
                  twice, () -> after(10, "").andThen(Async.fail(new LinkageError("fatal")))));
      w.assertRuns(
          "failed: timeout at 30", () -> Async.retry(twice, () -> Async.never().timeout(ms(10))));
      var flaky = new Flaky(w, 2);
      w.assertRuns("a at 30", () -> Async.retry(twice, () -> Async.succeed(flaky.call().block())));
    }
  }

  @ParityTest
  void aPolicyIsAValueThatUseAndRefinementLeaveUnchanged() {
    try (var w = new World()) {
      RetryPolicy base = RetryPolicy.attempts(3);
      RetryPolicy slow = base.backoff(ms(10), ms(100));
      w.assertRuns("failed: call 3 at 30", () -> Async.retry(slow, new Flaky(w, NEVER)));
      w.assertRuns("failed: call 3 at 60", () -> Async.retry(slow, new Flaky(w, NEVER)));
      w.assertRuns("failed: call 3 at 60", () -> Async.retry(base, new Flaky(w, NEVER)));
    }
  }

  @ParityTest
  void retryingForeverWithoutBackoffLetsOthersRun() {
    try (var w = new World()) {
      var flaky = new Flaky(w, 10_000);
      w.assertRuns(
          "right null at 0",
          () -> Async.select(Async.retry(RetryPolicy.forever(), flaky), Async.yieldNow()));
    }
  }

  /** Rule 12. */
  @ParityTest
  void aCancelDuringBackoffBeginsNothingNew() {
    try (var w = new World()) {
      var flaky = new Flaky(w, NEVER);
      w.assertCancelledAfter(
          15,
          "cancelled at 15",
          () -> Async.retry(RetryPolicy.forever().backoff(ms(10), ms(10)), flaky));
      w.clock.advance(Duration.ofHours(1));
      assertEquals("[0, 10]", show(flaky.times));
    }
  }

  /** Rule 12. */
  @ParityTest
  void anAttemptThatFailsAfterTheRequestIsNotRepeated() {
    try (var w = new World()) {
      var flaky = new Flaky(w, NEVER);
      w.assertCancelledAfter(
          5,
          "cancelled at 10",
          () ->
              Async.retry(
                  RetryPolicy.attempts(5),
                  () -> Source.SLEEPING.of(w, flaky.call()).uncancelable()));
      assertEquals(1, flaky.times.size());
    }
  }
}
