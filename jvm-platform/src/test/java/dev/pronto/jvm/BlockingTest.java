package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.TimedOutException;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rules 12 and 19, for {@link JvmAsync#blocking}. */
@Timeout(60)
class BlockingTest {
  private static final Duration INSTANT = Duration.ofMillis(1);

  @Test
  void theBodyStartsAtTheCallOnAnotherThread() throws Exception {
    var began = new CountDownLatch(1);
    Async<Thread> thread =
        JvmAsync.blocking(
            () -> {
              began.countDown();
              return Thread.currentThread();
            });

    began.await();
    assertNotSame(Thread.currentThread(), thread.block());
  }

  @Test
  void aFailureIsDeliveredAsItWasThrown() {
    var own = new InterruptedException("not caused by a cancel");
    Async<String> failing =
        JvmAsync.blocking(
            () -> {
              throw own;
            });

    assertSame(own, assertThrows(InterruptedException.class, failing::block));
  }

  @Test
  void cancellingInterruptsTheBodyAndWaitsForIt() throws Exception {
    var interrupted = new CountDownLatch(1);
    var mayEnd = new Semaphore(0);
    Async<String> call =
        begun(
            () -> {
              try {
                return sleepForever();
              } finally {
                interrupted.countDown();
                mayEnd.acquireUninterruptibly();
              }
            });
    var driver = new TestScheduler();
    Running<String> run = call.start(driver);

    run.cancel();
    driver.runUntilIdle();
    interrupted.await();
    driver.runUntilIdle();
    assertEquals(Running.State.RUNNING, run.state());
    mayEnd.release();
    while (!run.isSettled()) {
      driver.runUntilIdle();
    }
    assertEquals(Running.State.CANCELLED, run.state());
    assertEquals(List.of(), driver.reported());
  }

  @Test
  void everySignOfTheInterruptIsAPlainTimeout() throws Exception {
    assertEquals(List.of(), suppressedOnTimeout(BlockingTest::sleepForever));
    assertEquals(List.of(), suppressedOnTimeout(() -> Async.<String>never().block()));
    assertEquals(
        List.of(),
        suppressedOnTimeout(
            () -> {
              try {
                return sleepForever();
              } catch (InterruptedException e) {
                throw new IllegalStateException(e);
              }
            }));
    Pipe pipe = Pipe.open();
    try (var sink = pipe.sink();
        var silent = pipe.source()) {
      assertEquals(List.of(), suppressedOnTimeout(() -> silent.read(ByteBuffer.allocate(1))));
    }
  }

  @Test
  void aFailureWhileUnwindingIsKept() throws Exception {
    var first = new IOException("first");
    var second = new IOException("second");

    assertEquals(
        List.of(first),
        suppressedOnTimeout(
            () -> {
              try (var outer = failsToClose(second);
                  var inner = failsToClose(first)) {
                return sleepForever();
              }
            }));
    assertEquals(List.of(second), List.of(first.getSuppressed()));
    assertEquals(
        List.of(first),
        suppressedOnTimeout(
            () -> {
              awaitInterrupt();
              throw first;
            }));
  }

  @Test
  void aValueReturnedAfterTheInterruptIsDelivered() throws Exception {
    Async<String> stubborn =
        begun(
            () -> {
              awaitInterrupt();
              return "connection";
            });

    assertEquals("connection", stubborn.timeout(INSTANT).block());
  }

  @Test
  void aBodyThatHasNotBegunNeverDoes() throws Exception {
    var queued = new ArrayList<Runnable>();
    var ran = new AtomicBoolean();
    Async<Boolean> call = on(queued::add, () -> ran.getAndSet(true));

    assertThrows(TimedOutException.class, () -> call.timeout(INSTANT).block());
    assertEquals(1, queued.size());
    queued.forEach(Runnable::run);
    assertFalse(ran.get());
  }

  @Test
  void aRejectedBodyFailsWithTheRejection() throws Exception {
    var full = new RejectedExecutionException();
    Async<String> call =
        on(
            task -> {
              throw full;
            },
            () -> "never");

    assertSame(full, assertThrows(RejectedExecutionException.class, call::block));
  }

  @Test
  @SuppressWarnings("ThreadPriorityCheck") // It gives a late interrupt its chance.
  void theInterruptNeverOutlivesTheBodyHoweverTheyRace() throws Exception {
    int rounds = 500;
    var ended = new CountDownLatch(rounds);
    var leaks = new AtomicInteger();
    Executor checking =
        task ->
            new Thread(
                    () -> {
                      task.run();
                      Thread.yield();
                      leaks.addAndGet(Thread.interrupted() ? 1 : 0);
                      ended.countDown();
                    })
                .start();
    for (int i = 0; i < rounds; i++) {
      var began = new CountDownLatch(1);
      boolean waits = i % 2 == 0;
      Async<String> call =
          on(
              checking,
              () -> {
                began.countDown();
                if (waits) {
                  awaitInterrupt();
                }
                return "done";
              });
      began.await();
      assertEquals("done", call.timeout(Duration.ZERO).block());
    }

    ended.await();
    assertEquals(0, leaks.get());
  }

  @Test
  void aRetryAfterAnInterruptedAttemptSeesNoInterrupt() {
    var attempts = new AtomicInteger();
    Async<Boolean> flags =
        Async.retry(
            RetryPolicy.attempts(2).backoff(INSTANT, INSTANT),
            () ->
                attempts.incrementAndGet() == 1
                    ? begun(BlockingTest::sleepForever).as(true).timeout(INSTANT)
                    : JvmAsync.blocking(Thread::interrupted));

    assertFalse(flags.map(inBody -> inBody || Thread.interrupted()).start().block());
    assertEquals(2, attempts.get());
  }

  @Test
  void aTestSchedulerRunsTheBodyItself() {
    try (var scheduler = new TestScheduler()) {
      assertTrue(scheduler.run(() -> JvmAsync.blocking(() -> true)));
    }
  }

  private static List<Throwable> suppressedOnTimeout(Callable<?> body) throws Exception {
    Async<?> call = begun(body);
    return List.of(
        assertThrows(TimedOutException.class, () -> call.timeout(INSTANT).block()).getSuppressed());
  }

  private static <A> Async<A> begun(Callable<A> body) throws InterruptedException {
    var began = new CountDownLatch(1);
    Async<A> call =
        JvmAsync.blocking(
            () -> {
              began.countDown();
              return body.call();
            });
    began.await();
    return call;
  }

  private static <A> Async<A> on(Executor executor, Callable<A> body) throws Exception {
    return Schedulers.within(
        JvmScheduler.builder().blockingExecutor(executor).build(), () -> JvmAsync.blocking(body));
  }

  private static String sleepForever() throws InterruptedException {
    new CountDownLatch(1).await();
    throw new AssertionError();
  }

  /** Leaves the flag set. */
  private static void awaitInterrupt() {
    while (!Thread.currentThread().isInterrupted()) {
      LockSupport.park();
    }
  }

  private static AutoCloseable failsToClose(Exception failure) {
    return () -> {
      throw failure;
    };
  }
}
