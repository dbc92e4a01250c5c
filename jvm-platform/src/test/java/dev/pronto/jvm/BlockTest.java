package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.awaitLatch;
import static dev.pronto.jvm.Waits.ms;
import static dev.pronto.jvm.Waits.untilParked;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rule 21: {@code block} on the JVM. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BlockTest {
  /**
   * A thread that blocks on some work, and then says how that ended and whether its flag is set.
   */
  private static final class Blocker {
    private final FutureTask<String> result;
    private final Thread thread;

    Blocker(Async<?> work) {
      result =
          new FutureTask<>(
              () -> {
                Async<?> blocked = Async.attempt(work::block);
                return blocked.foldCause(e -> e.getClass().getSimpleName(), String::valueOf).block()
                    + (Thread.interrupted() ? ", interrupted" : "");
              });
      thread = new Thread(result, "blocker");
      thread.setDaemon(true);
      thread.start();
    }

    Blocker parked() {
      untilParked(thread);
      return this;
    }

    Blocker interrupt() {
      thread.interrupt();
      return this;
    }

    String ending() throws Exception {
      return result.get();
    }
  }

  private static final String CANCELLED = "CancellationException, interrupted";

  private final Completer<String> source = new Completer<>();
  private final Completer<Void> cleanupMayEnd = new Completer<>();
  private final CountDownLatch cleanupBegan = new CountDownLatch(1);

  private Async<Void> cleanup() {
    cleanupBegan.countDown();
    return cleanupMayEnd;
  }

  /** Rule 2. */
  @Test
  void runsEveryStepOnItsOwnThreadWhoeverWakesIt() throws Exception {
    Callable<String> where = () -> Thread.currentThread().getName();
    var blocker =
        new Blocker(
            Async.collectAll(
                List.of(
                    source.map(v -> where.call()),
                    Async.sleep(ms(1)).map(v -> where.call()),
                    Async.yieldNow().map(v -> where.call()),
                    Async.defer(() -> Async.start(() -> ""))
                        .map(v -> where.call())
                        .timeout(Duration.ofHours(1)))));
    blocker.parked();
    source.succeed("a");
    assertEquals(Collections.nCopies(4, "blocker").toString(), blocker.ending());
  }

  @Test
  void throwsTheOriginalThrowableWhichTheCallerCanCatchByType() {
    var failure = new IOException("checked");
    try {
      Async.sleep(ms(1)).andThen(Async.fail(failure)).<IOException>block();
      throw new AssertionError("block returned");
    } catch (IOException caught) {
      assertSame(failure, caught);
    }
  }

  @Test
  void ignoresAStrayUnpark() throws Exception {
    var blocker = new Blocker(source).parked();
    LockSupport.unpark(blocker.thread);
    blocker.parked();
    source.succeed("a");
    assertEquals("a", blocker.ending());
  }

  @Test
  void interruptedBeforeTheCallItGivesASettledValueAndCancelsAPendingOne() {
    cleanupMayEnd.succeed(null);
    Thread.currentThread().interrupt();
    assertEquals("a", Async.succeed("a").block());
    assertThrows(CancellationException.class, source.ensuring(this::cleanup)::block);
    assertTrue(Thread.interrupted());
    assertEquals(0, cleanupBegan.getCount());
  }

  @Test
  void interruptedWhileParkedItWaitsForCleanupThroughFurtherInterrupts() throws Exception {
    var blocker = new Blocker(source.ensuring(this::cleanup)).parked().interrupt();
    awaitLatch(cleanupBegan);
    blocker.parked().interrupt().parked();
    assertFalse(blocker.result.isDone());
    cleanupMayEnd.succeed(null);
    assertEquals(CANCELLED, blocker.ending());
  }

  @Test
  void interruptedDuringAStepItStopsAtTheNextWaitOrFinishes() throws Exception {
    Supplier<Async<Void>> interrupting =
        () -> Async.defer(() -> Async.run(Thread.currentThread()::interrupt));
    assertEquals(CANCELLED, new Blocker(interrupting.get().andThen(source)).ending());
    assertEquals("a, interrupted", new Blocker(interrupting.get().as("a")).ending());
  }

  @Test
  void interruptedDuringAFinalizerOrAnUncancelableItReturnsTheResult() throws Exception {
    var inFinalizer = new Blocker(Async.succeed("a").ensuring(this::cleanup)).parked().interrupt();
    var shielded = new Blocker(cleanupMayEnd.as("b").uncancelable()).parked().interrupt();
    var failing =
        new Blocker(Async.fail(new IOException()).ensuring(this::cleanup)).parked().interrupt();
    cleanupMayEnd.succeed(null);
    assertEquals("a, interrupted", inFinalizer.ending());
    assertEquals("b, interrupted", shielded.ending());
    assertEquals("IOException, interrupted", failing.ending());
  }

  @Test
  void interruptedInALoopThatNeverParksItStops() throws Exception {
    for (Callable<Async<Void>> turn :
        List.<Callable<Async<Void>>>of(Async::yieldNow, () -> Async.defer(Async::done))) {
      var spinning = new CountDownLatch(100);
      var blocker =
          new Blocker(
              Async.iterate(
                  null,
                  none -> true,
                  none -> turn.call().tap(v -> Async.run(spinning::countDown))));
      awaitLatch(spinning);
      assertEquals(CANCELLED, blocker.interrupt().ending());
    }
  }

  /** Rule 15. */
  @Test
  void anInterruptLeavesAHandleAndASharedValueToTheirOtherConsumers() throws Exception {
    Running<String> handle = source.start();
    assertEquals(CANCELLED, new Blocker(handle).parked().interrupt().ending());
    Async<String> shared = source.flatMap(v -> Async.sleep(ms(1)).as(v + "!"));
    var first = new Blocker(shared).parked();
    var second = new Blocker(shared).parked();
    assertEquals(CANCELLED, first.interrupt().ending());
    source.succeed("a");
    assertEquals("a!", second.ending());
    assertEquals("a", handle.block());
  }

  /** Rule 19. */
  @Test
  void aCleanupFailureAfterAnInterruptIsSuppressedOnTheCancellation() {
    var cleanup = new IOException("cleanup");
    Thread.currentThread().interrupt();
    var thrown =
        assertThrows(
            CancellationException.class, source.ensuring(() -> Async.fail(cleanup))::block);
    assertTrue(Thread.interrupted());
    assertEquals(List.of(cleanup), List.of(thrown.getSuppressed()));
  }

  @Test
  void refusesToParkInsideItsOwnDriverAndCleansUpWhatItBegan() {
    cleanupMayEnd.succeed(null);
    Async<String> nested = Async.defer(() -> Async.succeed(source.ensuring(this::cleanup).block()));
    assertTrue(
        assertThrows(IllegalStateException.class, nested::block).getMessage().contains("block"));
    source.succeed("a");
    awaitLatch(cleanupBegan);
  }

  @Test
  void mayParkInsideAStartedBody() {
    assertEquals("a", Async.start(() -> Async.sleep(ms(1)).as("a").block()).block());
  }

  /** Rule 22. */
  @Test
  void timesOutWhileEveryCommonPoolWorkerIsBlocked() {
    int workers = ForkJoinPool.getCommonPoolParallelism();
    var taken = new CountDownLatch(workers);
    var release = new CountDownLatch(1);
    for (int i = 0; i < workers; i++) {
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                taken.countDown();
                awaitLatch(release);
              });
    }
    try {
      awaitLatch(taken);
      assertThrows(TimedOutException.class, Async.never().timeout(ms(50))::block);
    } finally {
      release.countDown();
    }
  }
}
