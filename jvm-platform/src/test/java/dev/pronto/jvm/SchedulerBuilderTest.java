package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.spi.Scheduler;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;

/** Rule 22, with OpenTelemetry's context and SLF4J's MDC. */
@Timeout(60)
class SchedulerBuilderTest {
  private static final Duration INSTANT = Duration.ofMillis(1);

  @AutoClose("shutdown")
  private final ExecutorService steps = oneThread("steps");

  @AutoClose("shutdown")
  private final ExecutorService bodies = oneThread("bodies");

  private final LinkedBlockingQueue<Throwable> reports = new LinkedBlockingQueue<>();

  // region: jvm-interop-builder
  final Scheduler scheduler =
      JvmScheduler.builder()
          .executor(steps)
          .blockingExecutor(bodies)
          .reporter(reports::add)
          .propagate(Context::current, Context::makeCurrent)
          .propagateValue(MDC::getCopyOfContextMap, MDC::setContextMap)
          .build();

  // endregion

  @Test
  void stepsAndBodiesRunOnTheirOwnExecutors() {
    Async<List<String>> threads =
        Async.defer(
            () ->
                Async.collectAll(
                    List.of(
                        Async.sleep(INSTANT).map(awake -> threadName()),
                        JvmAsync.blocking(SchedulerBuilderTest::threadName),
                        Async.start(SchedulerBuilderTest::threadName),
                        Async.yieldNow().map(again -> threadName()).start())));

    assertEquals(List.of("steps", "bodies", "bodies", "steps"), threads.start(scheduler).block());
  }

  @Test
  void theReporterGetsFailuresThatNobodyWaitsFor() throws Exception {
    var lost = new IOException();
    traced(
        "a",
        () -> {
          Async.sleep(INSTANT).andThen(Async.fail(lost)).startAndForget();
          return null;
        });

    assertSame(lost, reports.take());
  }

  @Test
  void waitersOnOneHandleKeepTheirOwnTracesAndSoDoesTheCompleter() throws Exception {
    var source = new Completer<String>();
    Running<String> shared = traced("d", source::start);
    Running<String> first = traced("a", () -> shared.map(value -> trace()).start());
    Running<String> second = traced("b", () -> shared.map(value -> trace()).start());
    drain();

    String completer =
        traced(
            "c",
            () -> {
              source.succeed("value");
              return trace();
            });

    assertEquals(List.of("a a", "b b", "c c"), List.of(first.block(), second.block(), completer));
  }

  @Test
  void theTraceFollowsARunThroughEveryKindOfWait() throws Exception {
    var seen = new CopyOnWriteArrayList<String>();
    var foreign = new CompletableFuture<String>();
    Async<?> work =
        JvmAsync.fromCompletionStage(foreign)
            .tap(value -> note(seen))
            .andThen(Async.sleep(INSTANT))
            .tap(awake -> note(seen))
            .flatMap(awake -> JvmAsync.blocking(() -> seen.add(trace())))
            .flatMap(added -> Async.start(() -> seen.add(trace())))
            .flatMap(
                added -> Async.scoped(scope -> scope.fork(() -> Async.defer(() -> note(seen)))))
            .ensuring(() -> note(seen));
    CompletableFuture<?> exported = traced("a", () -> JvmAsync.toCompletableFuture(work));
    drain();
    traced("b", () -> foreign.complete("value"));
    exported.get();

    assertEquals(List.of("a a", "a a", "a a", "a a", "a a", "a a"), seen);
  }

  @Test
  void cleanupSeesTheTraceOfTheRunAndNotOfTheCanceller() throws Exception {
    var seen = new CopyOnWriteArrayList<String>();
    Running<?> run = traced("a", () -> Async.never().onCancel(() -> note(seen)).start());

    traced("b", run::cancelAndJoin).block();
    assertEquals(List.of("a a"), seen);
  }

  @Test
  void noTraceStaysOnAPoolThreadOrLeaksIntoARunThatHadNone() throws Exception {
    Async<?> failing =
        Async.defer(() -> JvmAsync.blocking(() -> "value")).andThen(Async.fail(new IOException()));
    assertThrows(IOException.class, traced("a", failing::start)::block);

    assertEquals("0 null", steps.submit(SchedulerBuilderTest::trace).get());
    assertEquals("0 null", bodies.submit(SchedulerBuilderTest::trace).get());
    steps.submit(() -> MDC.put("request", "left by other code")).get();
    assertNull(Async.yieldNow().map(again -> MDC.get("request")).start(scheduler).block());
    assertEquals(
        Map.of("request", "left by other code"), steps.submit(MDC::getCopyOfContextMap).get());
  }

  /** Calls {@code body} on the scheduler, in a span and an MDC that are both named by a digit. */
  private <A> A traced(String hexDigit, Callable<A> body) throws Exception {
    var span =
        SpanContext.create(
            hexDigit.repeat(32),
            hexDigit.repeat(16),
            TraceFlags.getSampled(),
            TraceState.getDefault());
    try (var inSpan = Span.wrap(span).makeCurrent();
        var inMdc = MDC.putCloseable("request", hexDigit)) {
      return Schedulers.within(scheduler, body);
    }
  }

  private void drain() throws Exception {
    steps.submit(() -> {}).get();
  }

  private static String trace() {
    return Span.current().getSpanContext().getTraceId().charAt(0) + " " + MDC.get("request");
  }

  private static Async<Void> note(List<String> seen) {
    return Async.run(() -> seen.add(trace()));
  }

  private static String threadName() {
    return Thread.currentThread().getName();
  }

  private static ExecutorService oneThread(String name) {
    return Executors.newSingleThreadExecutor(task -> new Thread(task, name));
  }
}
