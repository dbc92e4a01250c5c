package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.TimedOutException;
import dev.pronto.function.Action;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rule 9: {@code timeout} and {@code sleep}, on virtual time. */
class TimeoutTest {
  private static final Duration LONGEST = Duration.ofSeconds(Long.MAX_VALUE, 999_999_999);
  private static final Duration MOST_NEGATIVE = Duration.ofSeconds(Long.MIN_VALUE);

  @ParityTest
  void failsOnlyAfterItsOperandIsCancelledAndJoined() {
    try (var w = new World()) {
      w.assertRuns("failed: timeout at 15", () -> w.job("work", 100).timeout(ms(10)));
      w.assertLog("work stopped at 15");
    }
  }

  @ParityTest
  void elapsedCancelledFailedAndEmptyAreFourOutcomes() {
    try (var w = new World()) {
      Duration limit = Duration.ofSeconds(3);
      w.assertRuns("failed: cancellation at 5", () -> w.cancelledAfter(5).timeout(limit));
      w.assertRuns("failed: boom at 10", () -> failAfter(5, "boom").timeout(limit));
      w.assertRuns("null at 15", () -> after(5, null).timeout(limit));
      w.assertRuns("failed: timeout at 3015", () -> Async.never().timeout(limit));
      assertFalse(CancellationException.class.isAssignableFrom(TimedOutException.class));
    }
  }

  @ParityTest
  void setsNoTimerForASettledValue() {
    forEach(
        List.of(Source.SETTLED, Source.COMPLETED_EARLIER),
        (w, source) -> {
          assertEquals("a", source.of(w, Async.succeed("a")).timeout(Duration.ZERO).block());
          assertTrue(source.of(w, Boom.fail("boom")).timeout(ms(10)).isSettled());
        });
  }

  @ParityTest
  void tenThousandOperationsLeaveNoTimerHoweverTheyEnd() {
    try (var w = new World()) {
      var boom = new Boom("boom");
      List<Completer<String>> sources =
          Stream.generate(Completer<String>::new).limit(10_000).toList();
      List<Running<String>> runs =
          sources.stream().map(c -> c.timeout(Duration.ofHours(1)).start(w.clock)).toList();
      w.clock.runUntilIdle();
      assertEquals(10_000, w.clock.pendingTimers());
      for (int i = 0; i < runs.size(); i++) {
        switch (i % 3) {
          case 0 -> sources.get(i).succeed("a");
          case 1 -> sources.get(i).fail(boom);
          default -> runs.get(i).cancel();
        }
      }
      assertEquals(10_000, w.clock.run(() -> Tasks.joinAll(runs)).size());
      assertEquals(0, w.clock.pendingTimers());
      assertEquals(0, w.now());
    }
  }

  @ParityTest
  void countsFromWhenItIsFirstDriven() {
    try (var w = new World()) {
      Async<Void> sleep = Async.sleep(ms(10));
      Async<Object> limited = Async.never().timeout(ms(20));
      w.advance(100);
      assertEquals(0, w.clock.pendingTimers());
      Running<Object> first = w.start(() -> sleep.andThen(limited));
      w.advance(5);
      w.assertRuns("null at 110", () -> sleep);
      w.advance(5);
      w.assertRuns("failed: timeout at 130", () -> limited);
      w.assertEnds("failed: timeout at 130", first);
    }
  }

  @ParityTest
  void aNegativeDurationIsZero() {
    forEach(
        List.of(Duration.ZERO, Duration.ofNanos(-1), ms(-10), MOST_NEGATIVE),
        (w, duration) -> {
          w.assertRuns("null at 0", () -> Async.sleep(duration));
          w.assertRuns("failed: timeout at 0", () -> Async.never().timeout(duration));
          w.assertRuns("a at 0", () -> Async.defer(() -> Async.succeed("a")).timeout(duration));
        });
  }

  @ParityTest
  void aHugeDurationNeverOverflowsIntoThePast() {
    forEach(
        List.of(LONGEST, ms(Long.MAX_VALUE), Duration.ofNanos(Long.MAX_VALUE)),
        (w, duration) -> {
          w.advance(10);
          w.assertRuns("a at 20", () -> after(10, "a").timeout(duration));
          w.assertRuns("failed: timeout at 30", () -> Async.sleep(duration).timeout(ms(10)));
        });
  }

  @ParityTest
  void aThirtyDaySleepIsPendingOnDayTwentyNine() {
    try (var w = new World()) {
      Running<Void> run = w.start(() -> Async.sleep(Duration.ofDays(30)));
      w.clock.advance(Duration.ofDays(29));
      w.assertPending(run);
      w.assertEnds("null at " + Duration.ofDays(30).toMillis(), run);
    }
  }

  /** Rule 8. */
  @ParityTest
  void aValueThatTiesWithItsDeadlineWinsWhicheverTimerWasSetFirst() {
    try (var w = new World()) {
      w.assertRuns("a at 10", () -> after(10, "a").timeout(ms(10)));
      w.assertRuns("a at 20", () -> after(5, "").andThen(after(5, "a")).timeout(ms(10)));
    }
  }

  /** Rule 12. */
  @ParityTest
  void workThatFinishesWhileBeingCancelledHasFinishedUnderAnyNumberOfTimeouts() {
    try (var w = new World()) {
      UnaryOperator<Async<String>> limited =
          work -> work.uncancelable().timeout(ms(2)).timeout(ms(1)).timeout(ms(3));
      w.assertRuns("a at 10", () -> limited.apply(after(10, "a")));
      w.assertRuns("failed: boom at 20", () -> limited.apply(failAfter(10, "boom")));
      w.assertRuns("a at 40", () -> after(10, "a").ensuring(() -> after(10, "")).timeout(ms(15)));
    }
  }

  /** Rule 13. */
  @ParityTest
  void onlyTheTimeoutThatElapsedIsSeen() {
    try (var w = new World()) {
      Fn2<Integer, Integer, Async<String>> nested =
          (inner, outer) ->
              w.job("work", 100)
                  .timeout(ms(inner))
                  .catchAll(e -> Async.succeed("inner " + show(e)))
                  .timeout(ms(outer));
      w.assertRuns("inner timeout at 15", () -> nested.apply(10, 50));
      w.assertRuns("failed: timeout at 30", () -> nested.apply(50, 10));
    }
  }

  /** Rule 15. */
  @ParityTest
  void aTimeoutOnAHandleLeavesTheWorkToThoseWhoShareIt() {
    try (var w = new World()) {
      Running<String> load = w.start(() -> w.log("load").andThen(w.job("value", 100)));
      w.assertRuns("failed: timeout at 10", () -> load.timeout(ms(10)));
      w.assertRuns("value at 100", () -> load.map(v -> v));
      w.assertLog("load at 0");
    }
  }

  /** Rules 12 and 18. */
  @ParityTest
  void aGrantThatTiesWithItsDeadlineIsEitherHeldOrRefused() {
    forEach(
        List.of("grant set first", "deadline set first"),
        (w, order) -> {
          var grant = new Completer<String>();
          grant.whenCancelled(() -> {});
          var accepted = new AtomicBoolean();
          Action give = () -> accepted.set(grant.succeed("resource"));
          if (order.startsWith("grant")) {
            w.schedule(100, give);
          }
          Running<String> caller = w.start(() -> grant.timeout(ms(100)));
          if (order.startsWith("deadline")) {
            w.schedule(100, give);
          }
          w.advance(100);
          w.assertEnds(accepted.get() ? "resource at 100" : "failed: timeout at 100", caller);
        });
  }
}
