package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Rule 5: the protocol between a driver and a {@link Pollable}. */
class PollableTest {
  /** Wakes itself from inside each poll until it has been polled often enough. */
  static final class Countdown extends Pollable<String> {
    private int left;

    Countdown(int polls) {
      left = polls;
    }

    @Override
    public Async<String> poll(Runnable onComplete) {
      if (--left == 0) {
        return Async.succeed("done");
      }
      onComplete.run();
      return this;
    }
  }

  @ParityTest
  void isPolledOnlyWhenDrivenAndThenOnlyWhenWoken() {
    try (var w = new World()) {
      var leaf = new Leaf<String>();
      Async<String> result = leaf.map(v -> v).timeout(ms(100));
      assertEquals(0, leaf.polls());
      Running<Pair<String, String>> run = w.start(() -> result.zip(after(10, "sibling")));
      w.advance(50);
      assertEquals(1, leaf.polls());
      leaf.wake();
      w.assertPending(run);
      assertEquals(2, leaf.polls());
      leaf.complete(Async.succeed("a"));
      w.assertEnds("(a, sibling) at 50", run);
      assertEquals(1, new HashSet<>(leaf.wakers).size());
    }
  }

  @ParityTest
  void aMillionWakesBetweenTwoPollsCostOnePoll() {
    try (var w = new World()) {
      var leaf = new Leaf<String>();
      Running<String> run = w.start(() -> leaf);
      for (int i = 0; i < 1_000_000; i++) {
        leaf.wake();
      }
      w.assertPending(run);
      assertEquals(2, leaf.polls());
      run.cancel();
    }
  }

  @ParityTest
  void mayWakeItselfFromInsidePollAMillionTimes() {
    try (var w = new World()) {
      w.assertRuns("done at 0", () -> new Countdown(1_000_000));
    }
  }

  @ParityTest
  void isNeverPolledOrCancelledAfterItSettles() {
    forEach(
        List.of(Async.succeed("a"), Boom.<String>fail("boom"), after(10, "replaced")),
        (w, result) -> {
          var leaf = new Leaf<String>();
          Running<String> run = w.start(() -> leaf);
          leaf.complete(result);
          w.clock.runUntilIdle();
          leaf.wake();
          String ended = w.finish(run);
          leaf.wake();
          run.cancel();
          assertEquals(ended, w.finish(w.start(() -> leaf)));
          assertEquals(2, leaf.polls());
          assertEquals(0, leaf.cancels);
        });
  }

  /** Rule 12: a wake is not a result. */
  @ParityTest
  void isNeverPolledAfterItIsCancelledEvenIfItWasWoken() {
    try (var w = new World()) {
      var leaf = new Leaf<String>();
      Running<String> run = w.start(() -> leaf);
      leaf.complete(Async.succeed("late"));
      run.cancel();
      w.assertEnds("cancelled at 0", run);
      leaf.wake();
      w.assertRuns("failed: cancellation at 0", () -> leaf);
      assertEquals(1, leaf.polls());
      assertEquals(1, leaf.cancels);
    }
  }

  @ParityTest
  void isCancelledOnceEvenIfItWasNeverPolled() {
    try (var w = new World()) {
      var leaf = new Leaf<String>();
      Running<String> run = leaf.start(w.clock);
      run.cancel();
      w.assertEnds("cancelled at 0", run);
      assertEquals(0, leaf.polls());
      assertEquals(1, leaf.cancels);
    }
  }

  @ParityTest
  void aReplacementIsPolledAtOnceAndTakesTheCancellation() {
    try (var w = new World()) {
      var first = new Leaf<String>();
      var second = new Leaf<String>();
      first.complete(second);
      Running<String> run = w.start(() -> first);
      assertEquals(1, second.polls());
      run.cancel();
      w.assertEnds("cancelled at 0", run);
      assertEquals(0, first.cancels);
      assertEquals(1, second.cancels);
    }
  }

  /** Rule 4. */
  @ParityTest
  void aLongLineOfReplacementsNeedsNoStack() {
    Async<String> line = Async.succeed("end");
    for (int i = 0; i < 50_000; i++) {
      var leaf = new Leaf<String>();
      leaf.complete(line);
      line = leaf;
    }
    assertEquals("end", line.block());
  }

  @ParityTest
  void manyConsumersShareOnePoller() {
    try (var w = new World()) {
      var leaf = new Leaf<String>();
      Running<String> first = w.start(() -> leaf.map(v -> v + 1));
      Running<String> second = w.start(() -> leaf.map(v -> v + 2));
      Running<String> third = w.start(() -> leaf.map(v -> v + 3));
      first.cancel();
      w.assertEnds("cancelled at 0", first);
      leaf.complete(Async.succeed("a"));
      w.assertEnds("a2 at 0", second);
      w.assertEnds("a3 at 0", third);
      assertEquals(0, leaf.pollsAfterTheEnd + leaf.cancels);
    }
  }

  /** Rule 12. */
  @ParityTest
  void aCancelDuringAPollWaitsForItAndKeepsItsResult() {
    forEach(
        List.of("a", "cancelled"),
        (w, ending) -> {
          var run = new AtomicReference<Running<String>>();
          var leaf =
              new Pollable<String>() {
                @Override
                public Async<String> poll(Runnable onComplete) {
                  run.get().cancel();
                  w.log("poll returns").block();
                  return ending.equals("a") ? Async.succeed("a") : this;
                }

                @Override
                public void cancel() {
                  w.log("cancel").block();
                }
              };
          run.set(leaf.start(w.clock));
          w.assertEnds(ending + " at 0", run.get());
          if (ending.equals("a")) {
            w.assertLog("poll returns at 0");
          } else {
            w.assertLog("poll returns at 0", "cancel at 0");
          }
        });
  }

  /** Rule 19. */
  @ParityTest
  void aCancelThatThrowsIsACleanupFailureAndStopsNoFinalizer() {
    try (var w = new World()) {
      Supplier<Async<String>> work =
          () ->
              new Pollable<String>() {
                @Override
                public Async<String> poll(Runnable onComplete) {
                  return this;
                }

                @Override
                public void cancel() {
                  throw new IllegalStateException("abort");
                }
              }.ensuring(() -> w.log("cleaned"));
      w.assertRuns("failed: timeout+[abort] at 10", () -> work.get().timeout(ms(10)));
      w.assertCancelledAfter(10, "cancelled at 20", work::get);
      w.assertReported("abort");
      w.assertLog("cleaned at 10", "cleaned at 20");
    }
  }

  @ParityTest
  void oneThatAlwaysWakesItselfStarvesNeitherItsSiblingNorACancel() {
    try (var w = new World()) {
      w.assertRuns(
          "right null at 0", () -> Async.select(new Countdown(10_000_000), Async.yieldNow()));
    }
  }
}
