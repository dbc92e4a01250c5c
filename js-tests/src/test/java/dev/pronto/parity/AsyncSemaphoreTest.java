package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.failAfter;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.harness.ParityTest;
import dev.pronto.parity.StreamFixtures.Ledger;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Rules 17 and 22 for the semaphore. */
class AsyncSemaphoreTest {
  @ParityTest
  void badArgumentsThrowAtTheCall() {
    var thrown = assertThrows(IllegalArgumentException.class, () -> new AsyncSemaphore(0));
    assertEquals("permits must be at least 1, but was 0", thrown.getMessage());
    assertThrows(NullPointerException.class, () -> new AsyncSemaphore(1).withPermit(null));
  }

  @ParityTest
  void workBeginsWhenFirstDrivenAndOnlyOnce() {
    var semaphore = new AsyncSemaphore(2);
    var seen = new ArrayList<Integer>();
    Async<Boolean> guarded =
        semaphore.withPermit(() -> Async.succeed(seen.add(semaphore.available())));
    assertEquals(List.of(), seen);
    assertTrue(guarded.block());
    assertTrue(guarded.block());
    assertEquals(List.of(1), seen);
    assertEquals(2, semaphore.available());
  }

  @ParityTest
  void waitersBeginInOrderAndNeverExceedThePermits() {
    inEveryOrder(
        scheduler -> {
          var semaphore = new AsyncSemaphore(2);
          var ledger = new Ledger();
          var begun = new ArrayList<Integer>();
          for (int i = 0; i < 6; i++) {
            int id = i;
            scheduler.start(
                () -> semaphore.withPermit(() -> ledger.task("" + id, after(9, begun.add(id)))));
            scheduler.runUntilIdle();
          }
          scheduler.advance(ms(30));
          assertEquals(List.of(0, 1, 2, 3, 4, 5), begun);
          assertEquals(2, ledger.mostOpen);
          assertEquals(2, semaphore.available());
        });
  }

  @ParityTest
  void aHolderThatAsksAgainGoesBehindThoseWaiting() {
    inEveryOrder(
        scheduler -> {
          var mutex = new AsyncSemaphore(1);
          var order = new ArrayList<String>();
          scheduler.start(
              () ->
                  mutex
                      .withPermit(() -> after(5, null))
                      .andThen(mutex.withPermit(() -> Async.succeed(order.add("again")))));
          scheduler.runUntilIdle();
          scheduler.start(() -> mutex.withPermit(() -> Async.succeed(order.add("waiter"))));
          scheduler.advance(ms(5));
          assertEquals(List.of("waiter", "again"), order);
        });
  }

  @ParityTest
  void everyKindOfFailureFreesThePermit() {
    try (var scheduler = new TestScheduler()) {
      var mutex = new AsyncSemaphore(1);
      var boom = new IOException("boom");
      assertSame(boom, failureOf(scheduler, mutex.withPermit(() -> Async.fail(boom))));
      assertSame(boom, failureOf(scheduler, mutex.withPermit(() -> failAfter(5, boom))));
      Async<Object> throwing =
          mutex.withPermit(
              () -> {
                throw boom;
              });
      assertSame(boom, failureOf(scheduler, throwing));
      assertInstanceOf(
          NullPointerException.class, failureOf(scheduler, mutex.withPermit(() -> null)));
      assertEquals(1, mutex.available());
    }
  }

  @ParityTest
  void waitersThatTimeOutHoldNothing() {
    inEveryOrder(
        scheduler -> {
          var semaphore = new AsyncSemaphore(2);
          var ledger = new Ledger();
          scheduler.start(() -> semaphore.withPermit(() -> after(100, null)));
          scheduler.start(() -> semaphore.withPermit(() -> after(100, null)));
          scheduler.runUntilIdle();
          for (int limit : new int[] {30, 10, 50, 20, 40}) {
            scheduler.start(
                () ->
                    semaphore
                        .withPermit(() -> ledger.task("late", Async.done()))
                        .timeout(ms(limit))
                        .either());
            scheduler.runUntilIdle();
          }
          scheduler.advance(ms(100));
          assertEquals(List.of(), ledger.log);
          assertEquals(2, semaphore.available());
          // No waiter is left to stand in the way of newcomers.
          assertEquals(
              7, semaphore.withPermit(() -> semaphore.withPermit(() -> Async.succeed(7))).block());
        });
  }

  @ParityTest
  void aGrantThatTiesWithItsDeadlineIsUsedOrPassedOn() {
    inEveryOrder(
        scheduler -> {
          var mutex = new AsyncSemaphore(1);
          var ran = new ArrayList<String>();
          scheduler.start(() -> mutex.withPermit(() -> after(100, null)));
          scheduler.runUntilIdle();
          var tied =
              scheduler.start(
                  () ->
                      mutex
                          .withPermit(() -> Async.succeed(ran.add("tied")))
                          .timeout(ms(100))
                          .orElse(() -> Async.succeed(false)));
          scheduler.runUntilIdle();
          scheduler.start(() -> mutex.withPermit(() -> Async.succeed(ran.add("next"))));
          scheduler.advance(ms(100));
          assertEquals(tied.block() ? List.of("tied", "next") : List.of("next"), ran);
          assertEquals(1, mutex.available());
        });
  }

  @ParityTest
  void aWaiterCancelledAfterItsWakePassesItOn() {
    inEveryOrder(
        scheduler -> {
          var mutex = new AsyncSemaphore(1);
          var gate = new Completer<Void>();
          var waiters = new ArrayList<Running<String>>();
          scheduler.start(
              () -> mutex.withPermit(() -> gate).tap(freed -> Async.run(waiters.get(0)::cancel)));
          for (String name : List.of("first", "second")) {
            scheduler.runUntilIdle();
            waiters.add(scheduler.start(() -> mutex.withPermit(() -> Async.succeed(name))));
          }
          scheduler.runUntilIdle();
          gate.succeed(null);
          scheduler.runUntilIdle();
          assertEquals(Running.State.CANCELLED, waiters.get(0).state());
          assertEquals("second", waiters.get(1).block());
        });
  }

  @ParityTest
  void cancelledWorkKeepsItsPermitUntilItHasCleanedUp() {
    try (var scheduler = new TestScheduler()) {
      var mutex = new AsyncSemaphore(1);
      var holder =
          scheduler.start(
              () -> mutex.withPermit(() -> Async.never().ensuring(() -> after(10, null))));
      scheduler.runUntilIdle();
      holder.cancel();
      scheduler.advance(ms(9));
      assertEquals(0, mutex.available());
      scheduler.advance(ms(1));
      assertEquals(1, mutex.available());
    }
  }

  @ParityTest
  void workThatCancelsItsOwnRunStillFreesThePermit() {
    try (var scheduler = new TestScheduler()) {
      var mutex = new AsyncSemaphore(1);
      var ledger = new Ledger();
      var self = new ArrayList<Running<?>>();
      self.add(
          scheduler.start(
              () ->
                  mutex.withPermit(
                      () -> {
                        self.get(0).cancel();
                        return ledger.task("work", Async.never());
                      })));
      scheduler.advance(ms(1));
      assertEquals(List.of("open work", "close work"), ledger.log);
      assertEquals(1, mutex.available());
    }
  }

  @ParityTest
  void aCancelAtAnyStepLeavesEveryPermitFree() {
    var semaphore = new AsyncSemaphore(2);
    var ledger = new Ledger();
    int replays =
        TestScheduler.cancelAtEachStep(
            scheduler -> {
              var all = new ArrayList<Async<Integer>>();
              for (int i = 0; i < 4; i++) {
                all.add(semaphore.withPermit(() -> ledger.task("work", after(3, 1))));
              }
              return Async.collectAll(all);
            },
            outcome -> {
              assertEquals(2, semaphore.available());
              assertEquals(0, ledger.open);
            });
    assertTrue(replays > 3);
  }

  @ParityTest
  void aLongLineDrainsInConstantStack() {
    try (var scheduler = new TestScheduler()) {
      var mutex = new AsyncSemaphore(1);
      var all = new ArrayList<Async<Integer>>();
      all.add(mutex.withPermit(() -> after(1, 0)));
      for (int i = 0; i < 30_000; i++) {
        all.add(mutex.withPermit(() -> Async.succeed(1)));
      }
      assertEquals(30_001, scheduler.run(() -> Async.collectAll(all)).size());
    }
  }
}
