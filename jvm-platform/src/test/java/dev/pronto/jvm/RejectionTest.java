package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.spi.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rule 20: executors that refuse work, and reporters that throw. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RejectionTest {
  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final RejectedExecutionException rejection = new RejectedExecutionException("full");
  private final List<String> log = new CopyOnWriteArrayList<>();

  @AfterEach
  void stopThePool() {
    pool.shutdownNow();
  }

  /** An executor that accepts so many tasks and then no more. */
  private Executor accepting(int tasks) {
    var left = new AtomicInteger(tasks);
    return task -> {
      if (left.getAndDecrement() <= 0) {
        throw rejection;
      }
      pool.execute(task);
    };
  }

  private Async<Boolean> slowly(String event) {
    return Async.sleep(ms(1)).map(v -> log.add(event));
  }

  private void drain() throws Exception {
    pool.submit(() -> {}).get();
  }

  @Test
  void aRejectedStartFailsTheRunAfterItsCleanup() {
    Running<?> run =
        Async.never().ensuring(() -> slowly("cleaned")).start(JvmScheduler.on(accepting(0)));
    assertSame(rejection, assertThrows(RejectedExecutionException.class, run::block));
    assertEquals(Running.State.FAILED, run.state());
    assertEquals(List.of("cleaned"), log);
  }

  @Test
  void whicheverTaskIsRejectedEveryOpenIsClosedAndTheRunEnds() {
    Set<Running.State> endings = new HashSet<>();
    for (int tasks = 0; tasks < 40; tasks++) {
      log.clear();
      Supplier<Async<?>> use =
          () -> Async.using(slowly("open"), r -> slowly("use"), r -> slowly("close"));
      Running<?> run =
          Async.scoped(
                  scope -> {
                    scope.fork(use::get);
                    return use.get()
                        .zip(Async.yieldNow())
                        .timeout(Duration.ofHours(1))
                        .andThen(use.get());
                  })
              .start(JvmScheduler.on(accepting(tasks)));
      if (run.outcome().block() instanceof Outcome.Failed<?> failed) {
        assertSame(rejection, failed.cause());
      }
      endings.add(run.state());
      assertEquals(
          Collections.frequency(log, "open"), Collections.frequency(log, "close"), log::toString);
    }
    assertEquals(Set.of(Running.State.FAILED, Running.State.SUCCEEDED), endings);
  }

  @Test
  void anExecutorShutDownMidRunDisturbsNeitherTheCompleterNorOtherWaiters() throws Exception {
    var source = new Completer<String>();
    Scheduler scheduler = JvmScheduler.on(pool);
    Running<String> finishing = source.map(v -> v + "!").start(scheduler);
    Running<?> cutShort =
        source.andThen(Async.never()).ensuring(() -> slowly("cleaned")).start(scheduler);
    Running<?> cancelled = Async.never().start(scheduler);
    Running<String> elsewhere = source.map(v -> v).start();
    drain();
    pool.shutdown();
    assertTrue(source.succeed("a"));
    assertEquals("a!", finishing.block());
    assertEquals("a", elsewhere.block());
    assertThrows(RejectedExecutionException.class, cutShort::block);
    assertEquals(List.of("cleaned"), log);
    cancelled.cancel();
    assertFalse(cancelled.outcome().block() instanceof Outcome.Succeeded);
  }

  @Test
  void aRejectedWakeFromATimerLeavesTheTimerWorking() {
    Running<?> run = Async.sleep(ms(1)).andThen(Async.never()).start(JvmScheduler.on(accepting(1)));
    assertThrows(RejectedExecutionException.class, run::block);
    assertEquals(true, slowly("later").start().block());
  }

  @Test
  void aValueSharedWithARejectedRunStillReachesItsOtherConsumer() throws Exception {
    var source = new Completer<String>();
    Async<String> shared = source.flatMap(v -> Async.sleep(ms(1)).as(v));
    Running<String> rejected = shared.start(JvmScheduler.on(accepting(1)));
    Running<String> healthy = shared.start(JvmScheduler.on(pool));
    drain();
    source.succeed("a");
    assertEquals("a", healthy.block());
    assertNotEquals(new Outcome.Cancelled<String>(), rejected.outcome().block());
  }

  @Test
  void aSelectorWhoseExecutorIsShutDownStillJoinsItsSlots() {
    var cleanup = new Completer<Void>();
    Async<Object> slot = Async.never().onCancel(() -> cleanup);
    var selector =
        Async.defer(() -> Async.succeed(Async.selector(List.of(slot))))
            .start(JvmScheduler.on(pool))
            .block();
    pool.shutdown();
    Running<Void> shutdown = selector.shutdown().start();
    assertThrows(TimedOutException.class, () -> shutdown.timeout(ms(50)).block());
    cleanup.succeed(null);
    shutdown.block();
  }

  @Test
  void aRejectedBodyFailsItsHandle() {
    Scheduler scheduler = JvmScheduler.builder().blockingExecutor(accepting(0)).build();
    Running<Boolean> run = Async.defer(() -> Async.start(() -> log.add("ran"))).start(scheduler);
    assertSame(rejection, assertThrows(RejectedExecutionException.class, run::block));
    assertEquals(List.of(), log);
  }

  @Test
  void anExecutorThatRunsTasksOnTheCallerNeedsNoStack() {
    Async<Integer> loop = Async.iterate(0, n -> n < 100_000, n -> Async.yieldNow().as(n + 1));
    assertEquals(100_000, loop.start(JvmScheduler.on(Runnable::run)).block());
  }

  @Test
  void aReporterThatThrowsDisturbsNoRun() throws Exception {
    pool.submit(
            () ->
                Thread.currentThread()
                    .setUncaughtExceptionHandler((thread, e) -> log.add(e.getMessage())))
        .get();
    Scheduler scheduler =
        JvmScheduler.builder()
            .executor(pool)
            .reporter(
                failure -> {
                  throw new IllegalStateException("reporter");
                })
            .build();
    Async<String> work =
        Async.yieldNow().as("a").ensuring(() -> Async.fail(new IOException("cleanup")));
    assertEquals("a", work.start(scheduler).block());
    drain();
    assertEquals(1, log.size(), log::toString);
  }
}
