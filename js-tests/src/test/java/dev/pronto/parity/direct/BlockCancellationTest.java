package dev.pronto.parity.direct;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Running.State;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;

/** Rule 27: a cancelled block runs its cleanup, and nothing else. */
@SuppressWarnings({
  "finally", "Finally"
}) // What a finally clause cannot get away with is the point.
class BlockCancellationTest {
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void closesResourcesAndRunsFinallyFromTheInsideOut() {
    expectWhenCancelledAt(
        5,
        "leaf, inner finally, close b, close a, outer finally, CANCELLED at 25",
        () ->
            Async.async(
                () -> {
                  try (var a = open("a");
                      var b = open("b")) {
                    return Async.async(
                            () -> {
                              try {
                                return Async.never()
                                    .onCancel(() -> Async.run(() -> log.add("leaf")))
                                    .await();
                              } finally {
                                logAfter(10, "inner finally").await();
                              }
                            })
                        .await();
                  } finally {
                    logAfter(10, "outer finally").await();
                  }
                }));
  }

  @ParityTest
  void noCatchRunsAndNoLoopRepeats() {
    expectWhenCancelledAt(
        5,
        "attempt, CANCELLED at 5",
        () ->
            Async.async(
                () -> {
                  while (true) {
                    try {
                      log.add("attempt");
                      logAfter(10, "done").await();
                    } catch (Throwable t) {
                      log.add("caught");
                    }
                  }
                }));
  }

  @ParityTest
  void anEmptyCatchDoesNotHideItsFinally() {
    expectWhenCancelledAt(
        5,
        "finally, CANCELLED at 5",
        () ->
            Async.async(
                () -> {
                  try {
                    Async.never().await();
                  } catch (Throwable expected) {
                    // javac leaves an empty clause out of the ranges of its finally.
                  } finally {
                    log.add("finally");
                  }
                  return log.add("after");
                }));
  }

  @ParityTest
  void finallyCannotContinueBreakOrReturnItsWayOut() {
    for (var way : List.of("continue", "break", "return")) {
      expectWhenCancelledAt(
          5,
          way + ", outer, CANCELLED at 5",
          () ->
              Async.async(
                  () -> {
                    try {
                      for (; ; ) {
                        try {
                          Async.never().await();
                        } finally {
                          log.add(way);
                          if (way.equals("continue")) {
                            continue;
                          } else if (way.equals("return")) {
                            return false;
                          }
                          break;
                        }
                      }
                      return log.add("after");
                    } finally {
                      log.add("outer");
                    }
                  }));
    }
  }

  @ParityTest
  void whatFollowsAFinallyThatAlwaysBreaksIsNotPartOfIt() {
    expectWhenCancelledAt(
        5,
        "finally, CANCELLED at 5",
        () ->
            Async.async(
                () -> {
                  while (true) {
                    try {
                      while (true) {
                        Async.never().await();
                      }
                    } finally {
                      log.add("finally");
                      break;
                    }
                  }
                  return log.add("after");
                }));
  }

  @ParityTest
  void everyCleanupFailureIsReportedAndNoneIsCaught() {
    expectWhenCancelledAt(
        5,
        "reported [first, closing, last], CANCELLED at 5",
        () ->
            Async.async(
                () -> {
                  try (AutoCloseable resource = () -> fail("closing")) {
                    try {
                      return Async.never().await();
                    } finally {
                      fail("first");
                    }
                  } catch (Exception e) {
                    return log.add("caught");
                  } finally {
                    Async.fail(new IOException("last")).await();
                  }
                }));
  }

  @ParityTest
  void aCleanupFailureIsSuppressedOnATimeout() {
    try (var scheduler = new TestScheduler()) {
      var block =
          Async.async(
              () -> {
                try {
                  return Async.never().await();
                } finally {
                  fail("cleanup");
                }
              });
      var thrown =
          assertThrows(
              TimedOutException.class,
              () -> scheduler.run(() -> block.timeout(Duration.ofMillis(5))));
      assertEquals(List.of("cleanup"), messages(thrown).subList(1, 2));
    }
  }

  @ParityTest
  void catchesLoopsAndTimeoutsInsideFinallyWorkAsUsual() {
    expectWhenCancelledAt(
        5,
        "timed out, timed out, CANCELLED at 11",
        () ->
            Async.async(
                () -> {
                  try {
                    return Async.never().await();
                  } finally {
                    for (int attempt = 0; attempt < 2; attempt++) {
                      try {
                        Async.never().timeout(Duration.ofMillis(3)).await();
                      } catch (TimedOutException e) {
                        log.add("timed out");
                      }
                    }
                  }
                }));
  }

  @ParityTest
  @SuppressWarnings("LabelledBreakTarget")
  void aCancelDuringFinallyWaitsForItHoweverItWasEntered() {
    for (var way : List.of("end", "break", "throw")) {
      expectWhenCancelledAt(
          5,
          "one, two, CANCELLED at 20",
          () ->
              Async.async(
                  () -> {
                    try {
                      body:
                      try {
                        if (way.equals("break")) {
                          break body;
                        } else if (way.equals("throw")) {
                          fail("body");
                        }
                      } finally {
                        logAfter(10, "one").await();
                        logAfter(10, "two").await();
                      }
                    } catch (IOException expected) {
                      // The block is not yet unwinding, so this runs.
                    }
                    return logAfter(10, "after").await();
                  }));
    }
  }

  @ParityTest
  void aBlockThatEndsWithTheFinallyHasFinished() {
    expectWhenCancelledAt(
        5,
        "cleanup, SUCCEEDED at 10",
        () ->
            Async.async(
                () -> {
                  try {
                    return Async.succeed(1).await();
                  } finally {
                    logAfter(10, "cleanup").await();
                  }
                }));
  }

  @ParityTest
  void someoneElsesCancellationIsAnOrdinaryFailure() {
    Source.check(
        "caught",
        in ->
            Async.async(
                () -> {
                  var other = Async.<String>never().start();
                  in.of(0).await();
                  other.cancel();
                  try {
                    return other.await();
                  } catch (CancellationException e) {
                    return "caught";
                  }
                }));
  }

  @ParityTest
  void whatWasOpenedIsClosedWhereverTheCancelFalls() {
    int replays =
        TestScheduler.cancelAtEachStep(
            scheduler ->
                Async.async(
                    () -> {
                      for (int round = 0; round < 3; round++) {
                        logAfter(1, "open").uncancelable().await();
                        try {
                          Async.yieldNow().await();
                          Async.sleep(Duration.ofMillis(1)).await();
                        } finally {
                          logAfter(1, "close").await();
                        }
                      }
                      return null;
                    }),
            outcome -> {
              assertEquals("", String.join("", log).replace("openclose", ""));
              log.clear();
            });
    assertTrue(replays > 6);
  }

  /** Starts a block, cancels it at the given time, and checks the log once it has ended. */
  private void expectWhenCancelledAt(int millis, String expected, Callable<Async<?>> block) {
    log.clear();
    try (var scheduler = new TestScheduler()) {
      var running = scheduler.start(block);
      scheduler.advance(Duration.ofMillis(millis));
      assertEquals(State.RUNNING, running.state());
      running.cancel(failure -> log.add("reported " + messages(failure)));
      scheduler.run(running::outcome);
      log.add(running.state() + " at " + scheduler.now().toMillis());
    }
    assertEquals(expected, String.join(", ", log));
  }

  private static List<String> messages(Throwable failure) {
    var messages = new ArrayList<String>();
    messages.add(failure.getMessage());
    for (var suppressed : failure.getSuppressed()) {
      messages.addAll(messages(suppressed));
    }
    return messages;
  }

  private Async<Boolean> logAfter(int millis, String entry) {
    return Async.sleep(Duration.ofMillis(millis)).map(unused -> log.add(entry));
  }

  private AutoCloseable open(String name) {
    return () -> log.add("close " + name);
  }

  private static void fail(String message) throws IOException {
    throw new IOException(message);
  }
}
