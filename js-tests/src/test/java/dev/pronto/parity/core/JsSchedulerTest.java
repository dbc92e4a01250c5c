package dev.pronto.parity.core;

import static dev.pronto.harness.Engine.CHROMIUM;
import static dev.pronto.harness.Engine.FIREFOX;
import static dev.pronto.harness.Engine.NODE;
import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** Rules 21 and 23: how runs share the JavaScript event loop with their host. */
class JsSchedulerTest {
  @JSFunctor
  private interface Callback extends JSObject {
    void run();
  }

  @JSBody(params = "task", script = "setTimeout(task, 0);")
  private static native void hostTimer(Callback task);

  @JSBody(params = "task", script = "queueMicrotask(task);")
  private static native void hostMicrotask(Callback task);

  /** Notes each delay given to setTimeout, until {@link #stopWatchingTimers}. */
  @JSBody(
      script =
          """
          const real = globalThis.setTimeout;
          const watcher = (task, delay) => { watcher.delays.push(delay || 0); return real(task, delay); };
          watcher.real = real;
          watcher.delays = [];
          globalThis.setTimeout = watcher;
          """)
  private static native void watchTimers();

  @JSBody(
      script =
          "const watcher = setTimeout; globalThis.setTimeout = watcher.real; return watcher.delays.join(' ');")
  private static native String stopWatchingTimers();

  /** The delays that the work asks of the host, begun from a fresh macrotask after a pause. */
  private static Async<List<Double>> delaysAskedBy(Callable<Async<?>> work) {
    return Async.sleep(ms(30))
        .flatMap(none -> Async.run(() -> watchTimers()).andThen(Async.defer(work)).either())
        .map(
            ended ->
                Stream.of(stopWatchingTimers().split(" "))
                    .filter(d -> !d.isEmpty())
                    .map(Double::valueOf)
                    .toList());
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void runsAndBodiesAreMicrotasks(Later later) {
    List<String> order = new ArrayList<>();
    var timer = new Completer<Boolean>();
    hostTimer(() -> timer.succeed(order.add("timer")));
    Async.defer(() -> Async.succeed(order.add("run"))).startAndForget();
    Async.start(() -> order.add("body"));
    order.add("caller");
    later.await(
        timer.flatMap(
            fired -> Async.run(() -> assertEquals("[caller, run, body, timer]", show(order)))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aBurstYieldsWithAZeroTimerOnlyOnceItPasses1024Steps(Later later) {
    later.await(
        delaysAskedBy(() -> new PollableTest.Countdown(1_000))
            .flatMap(delays -> Async.run(() -> assertEquals(List.of(), delays))));
    later.await(
        delaysAskedBy(() -> new PollableTest.Countdown(1_100))
            .flatMap(delays -> Async.run(() -> assertEquals(List.of(0.0), delays))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void stepsAreCountedAcrossRuns(Later later) {
    later.await(
        delaysAskedBy(
                () ->
                    Each.mapPar(List.of(1, 2, 3), 3, i -> new PollableTest.Countdown(400).start()))
            .flatMap(delays -> Async.run(() -> assertEquals(List.of(0.0), delays))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void aLongBurstMostlyAvoidsClampedTimers(Later later) {
    int yields = 200;
    later.await(
        delaysAskedBy(() -> new PollableTest.Countdown(1_024 * yields))
            .flatMap(
                delays ->
                    Async.run(() -> assertTrue(delays.size() < yields / 2, delays::toString))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void hostTimersKeepFiringDuringEveryKindOfEndlessLoop(Later later) {
    List<Callable<Async<?>>> turns =
        List.of(
            Async::yieldNow,
            () -> new PollableTest.Countdown(2),
            () -> Async.promise(completer -> hostMicrotask(() -> completer.succeed(null))));
    for (Callable<Async<?>> turn : turns) {
      var ticks = new AtomicInteger();
      later.await(
          Async.defer(
              () -> {
                tick(ticks, 5);
                return Async.iterate(
                    0, seen -> seen < 5, seen -> turn.call().map(none -> ticks.get()));
              }));
    }
  }

  private static void tick(AtomicInteger ticks, int limit) {
    hostTimer(
        () -> {
          if (ticks.incrementAndGet() < limit) {
            tick(ticks, limit);
          }
        });
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void yieldNowLetsTheHostGoFirstAndUsesNoTimer(Later later) {
    List<String> order = new ArrayList<>();
    later.await(
        delaysAskedBy(
                () -> {
                  hostMicrotask(() -> hostMicrotask(() -> hostMicrotask(() -> order.add("host"))));
                  return Async.yieldNow().map(none -> order.add("resumed"));
                })
            .flatMap(
                delays ->
                    Async.run(() -> assertEquals("[host, resumed] []", order + " " + delays))));
  }

  /** Rule 9. */
  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void noDelayGivenToTheHostExceeds31Bits(Later later) {
    later.await(
        delaysAskedBy(
                () -> {
                  Running<Void> month = Async.sleep(Duration.ofDays(30)).start();
                  return Async.yieldNow().flatMap(none -> month.cancelAndJoin());
                })
            .flatMap(
                delays ->
                    Async.run(
                        () ->
                            assertTrue(
                                Collections.max(delays) <= Integer.MAX_VALUE, delays::toString))));
  }

  @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
  void blockThrowsOnARealWaitAndTheWorkGoesOn(Later later) {
    var finished = new Completer<String>();
    Async<Boolean> work = after(1, "a").map(finished::succeed);
    assertEquals(
        "Async.block: suspension did not complete synchronously and JavaScript cannot block. "
            + "Drive the Pollable from a non-blocking entry point instead.",
        assertThrows(IllegalStateException.class, work::block).getMessage());
    later.await(finished);
  }
}
