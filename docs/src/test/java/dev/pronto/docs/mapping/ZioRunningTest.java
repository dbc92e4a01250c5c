package dev.pronto.docs.mapping;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.failAfter;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Cancelable;
import dev.pronto.Either;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.Selected;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Counterparts of the examples in ZIO Blocks' "Controlling In-Flight Work" and "AsyncSelector". */
class ZioRunningTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final List<String> log = new ArrayList<>();
  private final IOException stuck = new IOException("stuck");

  @ParityTest
  void aCancelledHandleSettles() {
    try (scheduler) {
      Running<String> idle = scheduler.start(Async::never);
      idle.cancel();
      scheduler.runUntilIdle();
      assertEquals(Running.State.CANCELLED, idle.state());
      assertThrows(CancellationException.class, idle::block);
    }
  }

  @ParityTest
  void aTapAfterStartWaitsForADriverOfItsOwn() {
    try (scheduler) {
      after(5, "inside").tap(this::record).start(scheduler);
      Async<String> outside = after(5, "outside").start(scheduler).tap(this::record);
      scheduler.advance(millis(5));
      assertEquals(List.of("inside"), log);
      assertEquals("outside", outside.block());
      assertEquals(List.of("inside", "outside"), log);
    }
  }

  @ParityTest
  void eitherBeforeStartDecidesWhetherTheRunFails() {
    try (scheduler) {
      Running<?> inside = failAfter(5, stuck).either().start(scheduler);
      Running<?> outside = failAfter(5, stuck).start(scheduler);
      assertEquals(new Either.Left<>(stuck), scheduler.run(outside::either));
      scheduler.runUntilIdle();
      assertEquals(Running.State.SUCCEEDED, inside.state());
      assertEquals(Running.State.FAILED, outside.state());
    }
  }

  @ParityTest
  void theFirstCancelsReporterGetsTheCleanupsFailure() {
    try (scheduler) {
      var running = scheduler.start(() -> Async.never().onCancel(() -> Async.fail(stuck)));
      running.cancel(failure -> log.add("first: " + failure.getMessage()));
      running.cancel(failure -> log.add("second: " + failure.getMessage()));
    }
    assertEquals(List.of("first: stuck"), log);
  }

  @ParityTest
  void closingCancelsAndNoopHasNothingToCancel() {
    Cancelable counted = () -> log.add("cancelled");
    try (counted;
        var nothing = Cancelable.noop()) {
      nothing.cancel();
      assertEquals(List.of(), log);
    }
    assertEquals(List.of("cancelled"), log);
  }

  @ParityTest
  void aSelectorTakesSlotsInTurnAndIsArmedAgain() {
    try (scheduler) {
      AsyncSelector<String> tills =
          Schedulers.within(
              scheduler,
              () -> Async.selector(List.of(Async.succeed("a"), Async.succeed("b"), after(9, "c"))));
      assertEquals(new Selected<>(0, "a"), scheduler.run(tills::select));
      tills.replace(0, () -> Async.succeed("a again"));
      assertEquals(new Selected<>(1, "b"), scheduler.run(tills::select));
      assertEquals(new Selected<>(0, "a again"), scheduler.run(tills::select));
      assertThrows(IllegalStateException.class, () -> tills.replace(2, Async::never));

      scheduler.run(tills::shutdown);
      assertEquals(0, scheduler.pendingTimers());
      assertThrows(IllegalStateException.class, () -> tills.replace(0, Async::never));
    }
  }

  private Async<Void> record(String text) {
    return Async.run(() -> log.add(text));
  }
}
