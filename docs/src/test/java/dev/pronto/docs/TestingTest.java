package dev.pronto.docs;

import static dev.pronto.docs.Delays.after;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The snippets of testing.md. */
class TestingTest {
  @ParityTest
  void runJumpsTime() {
    // region: testing-run
    try (var scheduler = new TestScheduler()) {
      String result = scheduler.run(() -> Async.sleep(Duration.ofHours(8)).as("rested"));
      assertEquals("rested", result);
      assertEquals(Duration.ofHours(8), scheduler.now());
    }
    // endregion
  }

  @ParityTest
  void advanceStepsTime() {
    // region: testing-advance
    try (var scheduler = new TestScheduler()) {
      Completer<String> reply = new Completer<>();
      Running<String> call = scheduler.start(() -> reply.timeout(Duration.ofSeconds(30)));

      scheduler.advance(Duration.ofSeconds(29));
      assertEquals(Running.State.RUNNING, call.state());

      reply.succeed("just in time");
      scheduler.runUntilIdle();
      assertEquals("just in time", call.block());
    }
    // endregion
  }

  private int open;

  @ParityTest
  void cleanupIsCheckedAtEveryStep() {
    // region: testing-cancel
    TestScheduler.cancelAtEachStep(
        scheduler -> Async.using(openFile(), file -> copy(file), file -> closeFile(file)),
        outcome -> assertEquals(0, open));
    // endregion
  }

  @ParityTest
  void theSameCheckFindsALeak() {
    assertThrows(
        AssertionError.class,
        () ->
            TestScheduler.cancelAtEachStep(
                scheduler -> openFile().tap(this::copy).flatMap(this::closeFile),
                outcome -> assertEquals(0, open)));
  }

  @ParityTest
  void seedsVaryTheOrder() {
    // region: testing-seeds
    for (long seed = 0; seed < 50; seed++) {
      try (var scheduler = TestScheduler.seeded(seed)) {
        assertEquals(3, scheduler.run(() -> threeClerksCount()), "seed " + seed);
      }
    }
    // endregion
  }

  private static Async<Integer> threeClerksCount() {
    var count = new AtomicInteger();
    return Async.scoped(
            scope -> {
              for (int clerk = 0; clerk < 3; clerk++) {
                scope.fork(() -> Async.yieldNow().map(turn -> count.incrementAndGet()));
              }
              return Async.done();
            })
        .map(ended -> count.get());
  }

  private Async<String> openFile() {
    return after(10, "file").tap(file -> Async.run(() -> open++));
  }

  private Async<String> copy(String file) {
    return after(10, file);
  }

  private Async<Void> closeFile(String file) {
    return after(10, file).flatMap(closed -> Async.run(() -> open--));
  }
}
