package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rule 24, on the way out. */
@Timeout(60)
class FutureExportTest {
  @AutoClose private final TestScheduler scheduler = new TestScheduler();
  private final Completer<String> source = new Completer<>();
  private final IOException failure = new IOException();

  @Test
  void aSettledValueNeedsNoTask() throws Exception {
    var tasks = new ArrayList<Runnable>();
    Schedulers.within(
        JvmScheduler.on(tasks::add),
        () -> {
          assertEquals("a", JvmAsync.toCompletableFuture(Async.succeed("a")).getNow("pending"));
          assertNull(JvmAsync.<Object>toCompletableFuture(Async.done()).getNow("pending"));
          assertSame(failure, failureOf(JvmAsync.toCompletableFuture(Async.fail(failure))));
          return null;
        });

    assertEquals(List.of(), tasks);
  }

  @Test
  void aPendingValueIsDrivenWithoutBeingAskedFor() throws Exception {
    var future = export(() -> source.map(String::length));
    assertFalse(future.isDone());
    source.succeed("four");
    scheduler.runUntilIdle();

    assertEquals(4, future.getNow(-1));
  }

  @Test
  void aFailureSurvivesTheRoundTrip() throws Exception {
    var future = export(() -> source);
    Async<String> back = JvmAsync.fromCompletionStage(future.thenApply(String::trim));
    source.fail(failure);
    scheduler.runUntilIdle();

    assertSame(failure, failureOf(future));
    assertSame(failure, assertThrows(IOException.class, back::block));
  }

  @Test
  void cancellingTheOutermostFutureCancelsTheInnermostAndRetriesNothing() throws Exception {
    var inner = new CompletableFuture<String>();
    var attempts = new AtomicInteger();
    var policy = RetryPolicy.forever().backoff(Duration.ofSeconds(1), Duration.ofSeconds(1));
    var outer =
        export(
            () ->
                Async.retry(
                    policy,
                    () -> {
                      attempts.incrementAndGet();
                      return JvmAsync.fromOwnedStage(inner).map(String::length);
                    }));

    assertTrue(outer.cancel(true));
    scheduler.advance(Duration.ofHours(1));
    assertTrue(inner.isCancelled());
    assertEquals(1, attempts.get());
  }

  @Test
  void completingTheFutureFromOutsideCancelsTheWork() throws Exception {
    var cleanups = new AtomicInteger();
    Callable<Async<String>> work =
        () -> Async.<String>never().onCancel(() -> Async.run(cleanups::incrementAndGet));

    export(work).complete("fallback");
    export(work).completeExceptionally(new TimeoutException());
    scheduler.runUntilIdle();
    assertEquals(2, cleanups.get());
  }

  @Test
  void cancelledWorkCancelsItsFuture() throws Exception {
    Running<String> work = source.start(scheduler);
    var before = export(() -> work);
    work.cancel();
    scheduler.runUntilIdle();

    assertTrue(before.isCancelled());
    assertTrue(export(() -> work).isCancelled());
  }

  @Test
  void cancellingTheFutureOfAHandleLeavesTheHandleRunning() throws Exception {
    Running<String> shared = source.start(scheduler);
    export(() -> shared).cancel(true);
    scheduler.runUntilIdle();
    source.succeed("a");
    scheduler.runUntilIdle();

    assertEquals("a", shared.block());
  }

  @Test
  void aCleanupFailureAfterCancelIsReported() throws Exception {
    export(() -> source.ensuring(() -> Async.fail(failure))).cancel(true);
    scheduler.runUntilIdle();

    assertEquals(List.of(failure), scheduler.reported());
  }

  @Test
  void aFailureThatComesTooLateForTheFutureIsReported() throws Exception {
    export(source::uncancelable).cancel(true);
    source.fail(failure);
    scheduler.runUntilIdle();

    assertEquals(List.of(failure), scheduler.reported());
  }

  private <A> CompletableFuture<A> export(Callable<Async<A>> make) throws Exception {
    CompletableFuture<A> future =
        Schedulers.within(scheduler, () -> JvmAsync.toCompletableFuture(make.call()));
    scheduler.runUntilIdle();
    return future;
  }

  private static Throwable failureOf(CompletableFuture<?> future) {
    assertTrue(future.isDone());
    return assertThrows(ExecutionException.class, future::get).getCause();
  }
}
