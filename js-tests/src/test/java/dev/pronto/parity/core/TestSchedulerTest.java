package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.assertMentions;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.TimedOutException;
import dev.pronto.harness.Engine;
import dev.pronto.harness.ParityTest;
import dev.pronto.spi.Scheduler;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** {@link TestScheduler}, as users meet it in their own tests. */
class TestSchedulerTest {
  @ParityTest
  void timePassesOnlyWhenAskedAndTimersFireInOrderAtTheirOwnTimes() {
    try (var w = new World()) {
      w.start(() -> w.logAfter(30, "third"));
      w.start(() -> w.logAfter(10, "first").andThen(w.logAfter(10, "second")));
      w.start(() -> w.logAfter(31, "later"));
      assertEquals(Duration.ZERO, w.clock.now());
      assertEquals(3, w.clock.pendingTimers());
      w.advance(30);
      w.assertLog("first at 10", "second at 20", "third at 30");
      assertEquals(1, w.clock.pendingTimers());
      w.advance(70);
      assertEquals(ms(100), w.clock.now());
      assertThrows(IllegalArgumentException.class, () -> w.advance(-1));
    }
  }

  @ParityTest
  void runJumpsToTheResultAndNoFurther() {
    try (var w = new World()) {
      Running<Void> background = w.start(() -> Async.sleep(ms(100)));
      assertEquals("a", w.clock.run(() -> after(10, "a")));
      assertEquals(10, w.now());
      var boom = new Boom("boom");
      assertSame(boom, assertThrows(Boom.class, () -> w.clock.run(() -> Async.fail(boom))));
      assertThrows(Boom.class, () -> w.clock.run(() -> Boom.raise("thrown")));
      background.cancel();
    }
  }

  /** Rule 22. */
  @ParityTest
  void codeThatStartsItsOwnRunsAndTimeoutsStaysOnVirtualTime() {
    Callable<Async<Object>> service = () -> Async.never().timeout(ms(100)).start().map(v -> v);
    forEach(
        List.<Callable<Async<Object>>>of(service, () -> Async.defer(service)),
        (w, work) -> {
          Running<Object> run = w.start(work);
          assertEquals(1, w.clock.pendingTimers());
          w.advance(99);
          w.assertPending(run);
          w.advance(1);
          assertThrows(TimedOutException.class, run::block);
        });
  }

  /** Rule 23. */
  @ParityTest
  void yieldNowLetsOtherRunsGoFirstAndSetsNoTimer() {
    try (var w = new World()) {
      for (String name : List.of("a", "b")) {
        w.clock.start(
            () -> Each.forEach(List.of(1, 2), i -> Async.yieldNow().flatMap(v -> w.log(name + i))));
      }
      w.clock.runUntilIdle();
      w.assertLog("a1 at 0", "b1 at 0", "a2 at 0", "b2 at 0");
    }
  }

  @ParityTest
  void aSeedFixesOneOfManyOrders() {
    Set<String> orders = new HashSet<>();
    for (int seed = 0; seed < 30; seed++) {
      assertEquals(orderOfThreeRuns(seed), orderOfThreeRuns(seed));
      orders.add(orderOfThreeRuns(seed));
    }
    assertTrue(orders.size() >= 5, orders::toString);
  }

  private static String orderOfThreeRuns(long seed) {
    var order = new StringBuilder();
    try (var clock = TestScheduler.seeded(seed)) {
      for (String name : List.of("a", "b", "c")) {
        clock.start(() -> Async.defer(() -> Async.succeed(order.append(name))));
      }
      clock.runUntilIdle();
    }
    return order.toString();
  }

  @ParityTest
  void aStuckRunSaysWhatEachRunWaitsOn() {
    var clock = new TestScheduler();
    clock.start(Leaf::new);
    var stuck =
        assertThrows(
            IllegalStateException.class,
            () ->
                clock.run(
                    () ->
                        new Completer<String>()
                            .map(v -> v)
                            .zip(Async.never())
                            .ensuring(Async::done)));
    assertMentions(stuck, "stuck", "Pollable", "Completer", "never");
  }

  /** JavaScript has no stack traces to read the place from. */
  @ParityTest(on = Engine.JVM)
  void aStuckRunSaysWhereEachRunWasStarted() {
    var clock = new TestScheduler();
    var stuck = assertThrows(IllegalStateException.class, () -> clock.run(() -> startsAndHangs()));
    assertMentions(stuck, "aStuckRunSaysWhereEachRunWasStarted", "startsAndHangs");
  }

  private static Async<Object> startsAndHangs() {
    return Async.never().start().map(v -> v);
  }

  @ParityTest
  void blockOnWorkThatIsStuckThrowsInsteadOfHanging() {
    var clock = new TestScheduler();
    Callable<Async<Object>> blocking = () -> Async.succeed(Async.never().block());
    assertMentions(assertThrows(IllegalStateException.class, () -> clock.run(blocking)), "stuck");
  }

  @ParityTest
  void aMessageListsTwentyRunsAndCountsTheRest() {
    var clock = new TestScheduler();
    for (int i = 0; i < 25; i++) {
      clock.start(Async::never);
    }
    assertMentions(assertThrows(IllegalStateException.class, clock::close), "25 runs", "5 more");
  }

  @ParityTest
  void closeFailsIfARunATimerOrAnUnreadReportIsLeft() {
    assertMentions(closeAfter(Async::never), "run");
    assertMentions(closeAfter(() -> Async.sleep(ms(10))), "timer");
    assertMentions(closeAfter(() -> Async.done().ensuring(() -> Boom.fail("lost"))), "lost");
  }

  private static IllegalStateException closeAfter(Callable<Async<?>> work) {
    var clock = new TestScheduler();
    clock.start(work);
    clock.runUntilIdle();
    return assertThrows(IllegalStateException.class, clock::close);
  }

  @ParityTest
  void closeAcceptsReportsThatWereRead() {
    try (var clock = new TestScheduler()) {
      clock.run(() -> Async.done().ensuring(() -> Boom.fail("read")));
      assertEquals("[read]", show(clock.reported()));
    }
  }

  @ParityTest
  void cancelAtEachStepReachesEveryWait() {
    Set<Integer> reached = new TreeSet<>();
    var turns = new AtomicInteger();
    var checks = new AtomicInteger();
    int replays =
        TestScheduler.cancelAtEachStep(
            clock ->
                Each.forEach(
                    List.of(1, 2, 3), i -> after(10, "").map(v -> turns.incrementAndGet())),
            outcome -> {
              checks.incrementAndGet();
              reached.add(turns.getAndSet(0));
            });
    assertEquals(Set.of(0, 1, 2, 3), reached);
    assertEquals(replays, checks.get());
  }

  @ParityTest
  void cancelAtEachStepFindsALeakThatAPlainRunHides() {
    var open = new AtomicInteger();
    Callable<Async<?>> leaky =
        () ->
            after(10, "")
                .map(v -> open.incrementAndGet())
                .andThen(after(10, ""))
                .map(v -> open.decrementAndGet());
    new TestScheduler().run(leaky);
    assertEquals(0, open.get());
    assertThrows(
        AssertionError.class,
        () ->
            TestScheduler.cancelAtEachStep(
                clock -> leaky.call(), outcome -> assertEquals(0, open.get())));
  }

  @ParityTest
  void cancelAtEachStepFindsARunLeftBehind() {
    Throwable found =
        assertThrows(
            Throwable.class,
            () ->
                TestScheduler.cancelAtEachStep(
                    clock -> {
                      Running<Object> helper = Async.never().start();
                      return after(10, "").flatMap(v -> helper.cancelAndJoin());
                    },
                    outcome -> {}));
    assertMentions(found, "step");
  }

  @ParityTest
  void cancelAtEachStepTakesWorkThatEndsOnlyByCancellation() {
    List<String> outcomes = new ArrayList<>();
    TestScheduler.cancelAtEachStep(
        clock -> after(10, "").andThen(Async.never()), outcome -> outcomes.add(show(outcome)));
    assertTrue(outcomes.size() > 1);
    assertEquals(Set.of("cancelled"), new TreeSet<>(outcomes));
  }

  @ParityTest
  void cancelAtEachStepFindsCleanupThatFailsOrHangs() {
    assertMentions(replayWithCleanup(Boom.fail("cannot close")), "step", "cannot close");
    assertMentions(replayWithCleanup(Async.never()), "step", "stuck");
  }

  private static AssertionError replayWithCleanup(Async<?> cleanup) {
    return assertThrows(
        AssertionError.class,
        () ->
            TestScheduler.cancelAtEachStep(
                clock -> after(10, "").onCancel(() -> cleanup), outcome -> {}));
  }

  @ParityTest
  void theCurrentSchedulerComesBackAfterEachNestedCall() {
    Scheduler byDefault = Schedulers.current();
    try (var outer = new TestScheduler();
        var inner = new TestScheduler()) {
      Schedulers.within(
          outer,
          () -> {
            assertSame(inner, Schedulers.within(inner, Schedulers::current));
            assertSame(outer, Schedulers.current());
            assertSame(inner, inner.run(() -> Async.yieldNow().map(turn -> Schedulers.current())));
            assertSame(outer, Schedulers.current());
            return null;
          });
    }
    assertSame(byDefault, Schedulers.current());
  }

  @ParityTest
  void closingRunsWhatIsReady() {
    Running<String> ready;
    try (var scheduler = new TestScheduler()) {
      ready = scheduler.start(() -> Async.yieldNow().as("ran"));
    }
    assertEquals(Running.State.SUCCEEDED, ready.state());
  }
}
