package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.until;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Completer;
import dev.pronto.Schedulers;
import dev.pronto.Selected;
import dev.pronto.spi.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A selector whose scheduler fails still joins its slots and loses no failure (rules 10, 20). */
class SelectorFaultTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final AtomicBoolean broken = new AtomicBoolean();
  private final RuntimeException noContext = new IllegalStateException("no context");
  private final List<Throwable> reported = new CopyOnWriteArrayList<>();
  private final CountDownLatch cleaned = new CountDownLatch(1);

  private final Scheduler failsToCapture =
      JvmScheduler.builder()
          .propagateValue(
              () -> {
                if (broken.get()) {
                  throw noContext;
                }
                return "context";
              },
              context -> {})
          .reporter(reported::add)
          .build();

  private final Scheduler rejects =
      JvmScheduler.builder()
          .executor(
              task -> {
                if (broken.get()) {
                  throw new RejectedExecutionException("full");
                }
                task.run();
              })
          .reporter(reported::add)
          .build();

  private static AsyncSelector<String> selectorOn(Scheduler scheduler) {
    return Schedulers.within(scheduler, () -> Async.selector(2));
  }

  private Async<String> endless() {
    return Async.<String>never().ensuring(() -> Async.run(cleaned::countDown));
  }

  @Test
  void aSlotThatCannotStartIsCleanedUpAndFailsItsSelection() {
    AsyncSelector<String> selector = selectorOn(failsToCapture);
    broken.set(true);
    selector.replace(0, this::endless);
    broken.set(false);
    assertSame(
        noContext, assertThrows(Exception.class, selector.select().timeout(PATIENCE)::block));
    assertEquals(0, cleaned.getCount());
    selector.replace(0, () -> Async.yieldNow().as("again"));
    assertEquals(new Selected<>(0, "again"), selector.select().block());
    assertNull(selector.shutdown().timeout(PATIENCE).block());
  }

  @Test
  void aShutdownThatCannotStartStillStopsEverySlot() {
    AsyncSelector<String> selector = selectorOn(failsToCapture);
    Completer<String> request = new Completer<>();
    AtomicInteger aborts = new AtomicInteger();
    request.whenCancelled(aborts::incrementAndGet);
    selector.replace(0, () -> request);
    Completer<Void> slowCleanup = new Completer<>(); // Or the shutdown might have nothing to start.
    selector.replace(1, () -> endless().ensuring(() -> slowCleanup));
    broken.set(true);
    Async<Void> shutdown = selector.shutdown().timeout(PATIENCE);
    slowCleanup.succeed(null);
    assertSame(noContext, assertThrows(Exception.class, shutdown::block));
    assertEquals(1, aborts.get());
    assertEquals(0, cleaned.getCount());
  }

  @Test
  void shutdownJoinsCleanupEvenIfTheExecutorRejectsIt() {
    AsyncSelector<String> selector = selectorOn(rejects);
    selector.replace(0, () -> endless().ensuring(() -> Async.sleep(Duration.ofMillis(1))));
    broken.set(true);
    assertNull(selector.shutdown().timeout(PATIENCE).block());
    assertEquals(0, cleaned.getCount());
  }

  @Test
  void cancelReportsFailedCleanupEvenIfTheExecutorRejectsIt() {
    AsyncSelector<String> selector = selectorOn(rejects);
    Completer<Void> cleanup = new Completer<>();
    IOException failure = new IOException("cleanup");
    selector.replace(0, () -> endless().ensuring(() -> cleanup));
    broken.set(true);
    selector.cancel();
    assertFalse(selector.isArmed(0));
    assertTrue(cleanup.fail(failure));
    until(() -> reported.stream().anyMatch(report -> carries(report, failure)));
  }

  private static boolean carries(Throwable report, Throwable failure) {
    return report.equals(failure) || List.of(report.getSuppressed()).contains(failure);
  }
}
