package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.awaitLatch;
import static dev.pronto.jvm.Waits.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Pollable;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.function.Action;
import dev.pronto.function.Fn;
import dev.pronto.spi.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rules 5, 16 and 22: which threads run what, and values that threads share. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadsTest {
  private static final int THREADS = 4;

  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final Scheduler scheduler = JvmScheduler.on(pool);

  @AfterEach
  void stopThePool() {
    pool.shutdownNow();
  }

  @Test
  void stepsRunOnTheCommonPoolAndNeverOnTheTimerOrTheCompleter() {
    var source = new Completer<Void>();
    List<Thread> threads = new CopyOnWriteArrayList<>();
    Action note = () -> threads.add(Thread.currentThread());
    Running<?> run =
        source
            .tap(v -> Async.run(note))
            .andThen(Async.sleep(ms(1)))
            .tap(v -> Async.run(note))
            .andThen(
                Async.promise(c -> c.whenCancelled(note))
                    .ensuring(() -> Async.run(note))
                    .timeout(ms(1)))
            .catchAll(e -> Async.run(note).as(null))
            .start();
    source.succeed(null);
    run.block();
    assertEquals(5, threads.size());
    for (Thread thread : threads) {
      assertSame(
          ForkJoinPool.commonPool(),
          assertInstanceOf(ForkJoinWorkerThread.class, thread).getPool());
    }
  }

  @Test
  void startInsideARunUsesThatRunsScheduler() {
    Supplier<Async<String>> where =
        () -> Async.yieldNow().map(v -> Thread.currentThread().getName());
    List<String> names =
        Async.scoped(
                scope -> Async.collectAll(List.of(where.get().start(), scope.fork(where::get))))
            .start(scheduler)
            .block();
    names.forEach(name -> assertTrue(name.startsWith("pool-"), name));
  }

  @Test
  void bodiesRunOnNamedDaemonThreadsAndMayAllBlockAtOnce() {
    var together = new CyclicBarrier(16);
    Callable<Thread> body =
        () -> {
          together.await();
          return Thread.currentThread();
        };
    for (Thread thread :
        Async.collectAll(Stream.generate(() -> Async.start(body)).limit(16).toList()).block()) {
      assertTrue(thread.isDaemon());
      assertTrue(thread.getName().matches("pronto-eval-\\d+"), thread.getName());
    }
  }

  @Test
  void cancellingABodyThatHasBegunSettlesTheHandleAndInterruptsNothing() {
    var began = new CountDownLatch(1);
    var cancelled = new CountDownLatch(1);
    var interrupted = new Completer<Boolean>();
    Running<Boolean> handle =
        Async.start(
            () -> {
              began.countDown();
              awaitLatch(cancelled);
              return interrupted.succeed(Thread.interrupted());
            });
    awaitLatch(began);
    handle.cancel();
    assertEquals(Running.State.CANCELLED, handle.state());
    cancelled.countDown();
    assertFalse(interrupted.block());
  }

  /** Rule 12. */
  @Test
  void aRetryOrATimeoutLeavesNoInterruptFlagForTheNextStep() {
    var calls = new AtomicInteger();
    Async<Boolean> flag =
        Async.retry(
                RetryPolicy.attempts(2).backoff(ms(1), ms(1)),
                () -> Async.when(calls.incrementAndGet() == 1, () -> Async.never().timeout(ms(1))))
            .map(v -> Thread.currentThread().isInterrupted());
    assertFalse(flag.start().block());
    assertEquals(2, calls.get());
  }

  @Test
  void aMillionWaitingRunsHoldNoThread() throws Exception {
    ExecutorService single = Executors.newSingleThreadExecutor();
    try {
      Scheduler onOneThread = JvmScheduler.on(single);
      int threadsBefore = Thread.activeCount();
      var gate = new Completer<Integer>();
      List<Running<Integer>> runs =
          Stream.generate(() -> gate.map(n -> n + 1).start(onOneThread)).limit(1_000_000).toList();
      assertEquals("free", single.submit(() -> "free").get());
      assertTrue(Thread.activeCount() <= threadsBefore + 2);
      gate.succeed(0);
      assertEquals(1_000_000, runs.stream().mapToInt(Running::block).sum());
    } finally {
      single.shutdownNow();
    }
  }

  @Test
  void aValueDrivenByManyThreadsAtOnceRunsEachFunctionOnce() {
    for (int round = 0; round < 2_000; round++) {
      var calls = new AtomicInteger();
      var source = new Completer<Object>();
      Fn<Object, Object> fresh = v -> List.of(calls.incrementAndGet());
      Async<Object> shared =
          source
              .map(fresh)
              .flatMap(v -> Async.yieldNow().map(fresh))
              .zipWith(source, (a, b) -> fresh.apply(a));
      List<Running<Object>> runs =
          Stream.generate(() -> shared.start(scheduler)).limit(THREADS).toList();
      pool.execute(() -> source.succeed("a"));
      Object seen = shared.block();
      runs.forEach(run -> assertSame(seen, run.block()));
      assertEquals(3, calls.get());
    }
  }

  @Test
  void theOperandsOfOneRunNeverRunInParallel() {
    int[] unguarded = new int[1];
    List<Integer> items = IntStream.range(0, 20_000).boxed().toList();
    Fn<Integer, Async<Integer>> count =
        i -> Async.<Void>promise(c -> pool.execute(() -> c.succeed(null))).map(v -> unguarded[0]++);
    Async.defer(() -> Each.mapPar(items, 64, count)).start(scheduler).block();
    assertEquals(items.size(), unguarded[0]);
  }

  @Test
  void aPollableWokenFromManyThreadsHasOnePollerAndMissesNoWake() {
    int wakesEach = 250_000;
    var wakes = new AtomicInteger();
    var pollers = new AtomicInteger();
    var waker = new Completer<Runnable>();
    Async<String> leaf =
        new Pollable<>() {
          @Override
          public Async<String> poll(Runnable onComplete) {
            assertEquals(1, pollers.incrementAndGet());
            waker.succeed(onComplete);
            boolean done = wakes.get() == THREADS * wakesEach;
            pollers.decrementAndGet();
            return done ? Async.succeed("done") : this;
          }
        };
    List<Running<String>> runs = List.of(leaf.start(scheduler), leaf.start(scheduler));
    Runnable wake = waker.block();
    for (int i = 0; i < THREADS; i++) {
      Async.start(
          () -> {
            for (int n = 0; n < wakesEach; n++) {
              wakes.incrementAndGet();
              wake.run();
            }
            return null;
          });
    }
    assertEquals(List.of("done", "done"), Async.collectAll(runs).block());
  }

  /** Rules 12 and 15. */
  @Test
  void aValueThatRacesACancelIsDeliveredOrRefusedButNeverLost() throws Exception {
    for (int round = 0; round < 10_000; round++) {
      var source = new Completer<String>();
      var aborts = new AtomicInteger();
      source.whenCancelled(aborts::incrementAndGet);
      Running<String> run = source.map(v -> v).timeout(Duration.ofHours(1)).start(scheduler);
      Future<Boolean> accepted = pool.submit(() -> source.succeed("a"));
      run.cancelAndJoin().block();
      assertEquals(accepted.get() ? Running.State.SUCCEEDED : Running.State.CANCELLED, run.state());
      assertEquals(accepted.get() ? 0 : 1, aborts.get());
    }
  }
}
