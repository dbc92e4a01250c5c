package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rules 15 and 24, for futures that offer no callback. */
@Timeout(60)
class FutureImportTest {
  private final FutureTask<String> task = new FutureTask<>(() -> "done");

  @Test
  void aFinishedFutureIsSettledAtOnce() {
    Async<String> early = JvmAsync.fromFuture(task);
    task.run();
    Async<String> late = JvmAsync.fromFuture(task);

    assertTrue(late.isSettled());
    assertEquals("done", late.block());
    assertEquals("done", early.block());
  }

  @Test
  void aFailureIsUnwrapped() {
    var failure = new IOException();
    var failing =
        new FutureTask<String>(
            () -> {
              throw failure;
            });
    Async<String> imported = JvmAsync.fromFuture(failing);
    failing.run();

    assertSame(failure, assertThrows(IOException.class, imported::block));
  }

  @Test
  void aCancelledFutureIsAFailure() {
    Async<String> imported = JvmAsync.fromFuture(task);
    task.cancel(false);

    assertThrows(CancellationException.class, imported::block);
  }

  @Test
  void waitingHoldsNoDriverAndATimeoutLeavesTheFutureAlone() {
    Async<String> imported;
    try (var oneThread = new TestScheduler()) {
      imported = oneThread.run(() -> Async.succeed(JvmAsync.fromFuture(task)));
      assertThrows(
          TimedOutException.class, () -> oneThread.run(() -> imported.timeout(Duration.ofDays(1))));
    }

    assertFalse(task.isDone());
    assertSame(imported, JvmAsync.fromFuture(task), "one poll serves every import");
    task.run();
    assertEquals("done", imported.block());
  }

  @Test
  void thousandsOfFuturesShareOneDaemonThread() {
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    List<Integer> numbers = IntStream.range(0, 5_000).boxed().toList();
    List<FutureTask<Integer>> tasks =
        numbers.stream()
            .<FutureTask<Integer>>map(
                number ->
                    new FutureTask<>(() -> number) {
                      @Override
                      public Integer get() throws InterruptedException, ExecutionException {
                        readers.add(Thread.currentThread());
                        return super.get();
                      }
                    })
            .toList();
    var all = Async.collectAll(tasks.stream().map(JvmAsync::<Integer>fromFuture).toList());
    tasks.forEach(FutureTask::run);

    assertEquals(numbers, all.block());
    assertEquals(1, readers.size());
    assertTrue(readers.iterator().next().isDaemon());
  }

  @Test
  void anInterruptedCallerStillReadsAFinishedFuture() {
    var touchy =
        new FutureTask<>(() -> "done") {
          @Override
          public String get() throws InterruptedException, ExecutionException {
            if (Thread.interrupted()) {
              throw new InterruptedException();
            }
            return super.get();
          }
        };
    touchy.run();
    Thread.currentThread().interrupt();
    Async<String> imported = JvmAsync.fromFuture(touchy);

    assertTrue(Thread.interrupted());
    assertEquals("done", imported.block());
  }

  @Test
  void aFutureThatNeverEndsIsLetGoOnceNoOneWantsIt() {
    WeakReference<?> abandoned = timeOutOnAFuture();

    Waits.collectUntil(() -> abandoned.get() == null);
  }

  private static WeakReference<?> timeOutOnAFuture() {
    var never = new FutureTask<>(() -> "never");
    assertThrows(TimedOutException.class, JvmAsync.fromFuture(never).timeout(Waits.ms(1))::block);
    return new WeakReference<>(never);
  }

  @Test
  void aWaitingRunThatNothingElseHoldsSurvivesCollection() {
    var polls = new AtomicInteger();
    var counted =
        new FutureTask<>(() -> "done") {
          @Override
          public boolean isDone() {
            polls.incrementAndGet();
            return super.isDone();
          }
        };
    var seen = new AtomicReference<String>();
    JvmAsync.fromFuture(counted).map(seen::getAndSet).startAndForget();

    Waits.collectUntil(() -> polls.get() > 10);
    System.gc();
    counted.run();
    Waits.until(() -> "done".equals(seen.get()));
  }
}
