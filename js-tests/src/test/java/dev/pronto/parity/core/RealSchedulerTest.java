package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.RetryPolicy;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Time, yields and {@code block} on each platform's own scheduler (rules 9, 16, 21 and 23). */
class RealSchedulerTest {
  private static Async<?> gives(String expected, Async<?> work) {
    return work.foldCause(failure -> "failed: " + show(failure), World::show)
        .flatMap(actual -> Async.run(() -> assertEquals(expected, actual)));
  }

  @ParityTest
  void everyOperatorDeliversFailsAndTimesOut(Later later) {
    for (Operator operator : Operator.ALL) {
      var leaf = new Leaf<String>();
      later.await(
          Async.defer(
                  () ->
                      Async.zip(
                          gives("a", operator.on(after(1, "a"))),
                          gives("failed: boom", operator.on(failAfter(1, "boom"))),
                          gives("failed: timeout", operator.on(leaf).timeout(ms(1)))))
              .flatMap(all -> Async.run(() -> assertEquals(1, leaf.cancels, operator.name()))));
    }
  }

  @ParityTest
  void aSleepIsNeverShort(Later later) {
    for (long nanos : new long[] {1, 1_500_000, 20_000_000}) {
      later.await(
          Async.defer(
              () -> {
                long began = System.nanoTime();
                return Async.sleep(Duration.ofNanos(nanos))
                    // Converting a browser's clock to nanoseconds rounds a little.
                    .flatMap(
                        none ->
                            Async.run(
                                () -> assertTrue(System.nanoTime() - began >= nanos - 1_000)));
              }));
    }
  }

  @ParityTest
  void anyDurationIsLegal(Later later) {
    later.await(gives("null", Async.sleep(Duration.ofSeconds(Long.MIN_VALUE))));
    later.await(gives("failed: timeout", Async.never().timeout(ms(-1))));
    // A host fires at once a delay that does not fit in 31 bits of milliseconds.
    for (Duration length : List.of(Duration.ofDays(30), Duration.ofSeconds(Long.MAX_VALUE))) {
      later.await(gives("failed: timeout", Async.sleep(length).timeout(ms(20))));
      later.await(gives("a", after(20, "a").timeout(length)));
    }
  }

  @ParityTest
  void aTimeoutWaitsForCleanup(Later later) {
    var cleaned = new AtomicBoolean();
    later.await(
        gives(
            "timeout true",
            Async.<String>never()
                .ensuring(() -> after(10, true).map(cleaned::getAndSet))
                .timeout(ms(5))
                .catchAll(e -> Async.succeed(show(e) + " " + cleaned.get()))));
  }

  @ParityTest
  void aTimeoutStopsEveryKindOfEndlessLoop(Later later) {
    Iterable<String> endless = () -> Stream.generate(() -> "").iterator();
    Async<Void> again = Boom.fail("again");
    List<Callable<Async<?>>> loops =
        List.of(
            () -> Async.iterate(null, none -> true, none -> Async.yieldNow()),
            () -> Async.iterate(null, none -> true, none -> Async.defer(Async::done)),
            () -> Async.iterate(null, none -> true, none -> Async.defer(Async::done).start()),
            () -> Async.iterate(null, none -> true, none -> Async.start(() -> null)),
            () -> Async.retry(RetryPolicy.forever(), () -> again),
            RealSchedulerTest::recurseForever,
            () -> Each.mapPar(endless, 4, none -> Async.defer(Async::done)),
            () -> new PollableTest.Countdown(-1));
    for (Callable<Async<?>> loop : loops) {
      later.await(gives("failed: timeout", Async.defer(loop).timeout(ms(20))));
    }
  }

  private static Async<Void> recurseForever() {
    return Async.defer(RealSchedulerTest::recurseForever);
  }

  @ParityTest
  void yieldNowLetsOtherRunsGo(Later later) {
    var turn = new AtomicInteger();
    // More spinning runs than the pool has threads, each of which needs all the others to go.
    List<Integer> runs = IntStream.range(0, 64).boxed().toList();
    later.await(
        Each.mapPar(
            runs,
            runs.size(),
            i ->
                Async.iterate(
                        null, none -> turn.get() != runs.size() - 1 - i, none -> Async.yieldNow())
                    .map(none -> turn.incrementAndGet())
                    .start()));
    later.await(Async.defer(() -> gives("64", Async.succeed(turn.get()))));
  }

  @ParityTest
  void blockDrivesWhatCompletesSynchronously() {
    for (Operator operator : Operator.DIRECT) {
      assertEquals("done", operator.on(new PollableTest.Countdown(3_000)).block(), operator.name());
      assertEquals("a", operator.on(Async.yieldNow().as("a")).block(), operator.name());
      var boom = new Boom("boom");
      Async<String> failing = operator.on(Async.defer(() -> Async.fail(boom)));
      assertSame(boom, assertThrows(Boom.class, failing::block));
    }
  }

  @ParityTest
  void blockInsideADriverThrowsOnlyWhereItWouldHaveToWait(Later later) {
    later.await(gives("a", Async.yieldNow().map(none -> Async.succeed("a").block())));
    later.await(
        gives("a", Async.yieldNow().map(none -> Async.defer(() -> Async.succeed("a")).block())));
    later.await(
        Async.yieldNow()
            .map(
                none -> assertThrows(IllegalStateException.class, new Completer<String>()::block)));
  }
}
