package dev.pronto.parity.direct;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Pair;
import dev.pronto.harness.Engine;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Rule 25: when a block runs, and how it keeps rules 1 to 6. */
class BlockEvaluationTest {
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void runsAtOnceUpToTheFirstUnfinishedAwaitAndThenOnlyWhenDriven() {
    var completer = new Completer<String>();
    var block =
        Async.async(
            () -> {
              log.add(Async.succeed("settled").await());
              log.add(completer.await());
              return log.size();
            });
    assertEquals(List.of("settled"), log);
    completer.succeed("pending");
    assertEquals(List.of("settled"), log);
    assertFalse(block.isSettled());
    assertEquals(2, block.block());
  }

  @ParityTest
  void isSettledIfNothingItAwaitsIsPending() {
    var completer = new Completer<Integer>();
    var seen = completer.peek();
    completer.succeed(1);
    var block = Async.async(() -> completer.await() + seen.await());
    assertTrue(block.isSettled());
    assertEquals(2, block.block());
    assertNull(Async.async(() -> Async.done().await()).block());
  }

  @ParityTest
  void aThrowFailsTheResultWithThatSameThrowable() {
    for (Throwable failure : List.of(new IOException(), new AssertionError())) {
      Source.check(
          new Either.Left<>(failure),
          in -> Async.async(() -> in.failing(failure).await()).either());
    }
    var early = new IllegalStateException();
    var block =
        Async.async(
            () -> {
              throw early;
            });
    assertSame(early, assertThrows(IllegalStateException.class, block::block));
  }

  @ParityTest
  void awaitingNullThrowsAtTheAwait() {
    Source.check(
        "caught",
        in ->
            Async.async(
                () -> {
                  Async<String> missing = in.<Async<String>>of(null).await();
                  try {
                    return missing.await();
                  } catch (NullPointerException e) {
                    return "caught";
                  }
                }));
  }

  @ParityTest
  @SuppressWarnings("pronto:nested")
  void anAsyncOrAThrowableThatIsReturnedIsData() {
    var suspended = Async.async(() -> Async.never().await());
    for (Object value :
        List.of(suspended, new Completer<>(), Async.fail(new IOException()), new IOException())) {
      Source.check(value, in -> Async.async(() -> in.of(value).await()));
    }
    assertSame(suspended, Async.async(() -> suspended).block());
  }

  @ParityTest
  void aBodyThatIsNotALambdaRunsAsAnAttempt() {
    Callable<Integer> failing =
        () -> {
          throw new IOException();
        };
    assertEquals(0, Async.async(log::size).block());
    assertInstanceOf(Either.Left.class, Async.async(failing).either().block());
  }

  @ParityTest
  void aSharedBlockRunsOnce() {
    try (var scheduler = new TestScheduler()) {
      var shared =
          Async.async(
              () -> {
                Async.sleep(Duration.ofMillis(5)).await();
                log.add("ran");
                return 1;
              });
      assertEquals(new Pair<>(1, 1), scheduler.run(() -> shared.zip(shared)));
      assertEquals(List.of("ran"), log);
    }
  }

  @ParityTest
  void aLoopOfAHundredThousandAwaitsUsesConstantStack() {
    Source.check(
        100_000,
        in ->
            Async.async(
                () -> {
                  int count = 0;
                  while (count < 100_000) {
                    count += in.of(1).await();
                  }
                  return count;
                }));
  }

  @ParityTest
  void suspendedBlocksNestToAnyDepth() {
    try (var scheduler = new TestScheduler()) {
      assertEquals(50_000, scheduler.run(() -> depth(50_000)));
    }
  }

  private static Async<Integer> depth(int left) {
    return Async.async(
        () -> {
          Async.yieldNow().await();
          return left == 0 ? 0 : 1 + depth(left - 1).await();
        });
  }

  @ParityTest
  void aFailureThatIsAwaitedLateIsCaughtAndNotReported() {
    try (var scheduler = new TestScheduler()) {
      String result =
          scheduler.run(
              () ->
                  Async.async(
                      () -> {
                        var slow = Async.sleep(Duration.ofMillis(100)).as("a").start();
                        var failing =
                            Async.sleep(Duration.ofMillis(10))
                                .andThen(Async.<String>fail(new IOException("b")))
                                .start();
                        var first = slow.await();
                        try {
                          return failing.await();
                        } catch (IOException e) {
                          return first + e.getMessage();
                        }
                      }));
      assertEquals("ab", result);
      assertEquals(List.of(), scheduler.reported());
    }
  }

  @ParityTest
  void suspendsOnThePlatformsOwnScheduler(Later later) {
    later.await(
        Async.async(
            () -> {
              log.add(Async.sleep(Duration.ofMillis(1)).as("slept").await());
              log.add(Async.start(() -> "started").await());
              assertEquals(List.of("slept", "started"), log);
              return null;
            }));
  }

  @ParityTest(on = Engine.JVM)
  void aSuspendedBlockKeepsNoDeadLocalAlive() {
    var references = new ArrayList<WeakReference<byte[]>>();
    var first = new Completer<Integer>();
    var second = new Completer<Integer>();
    try (var scheduler = new TestScheduler()) {
      var running =
          scheduler.start(
              () ->
                  Async.async(
                      () -> {
                        var neverSaved = new byte[1];
                        var savedOnce = new byte[2];
                        references.add(new WeakReference<>(neverSaved));
                        references.add(new WeakReference<>(savedOnce));
                        int size = first.await() + savedOnce.length;
                        return size + second.await();
                      }));
      scheduler.runUntilIdle();
      System.gc();
      assertNull(references.get(0).get());
      first.succeed(10);
      scheduler.runUntilIdle();
      System.gc();
      assertNull(references.get(1).get());
      second.succeed(100);
      assertEquals(112, scheduler.run(() -> running));
    }
  }
}
