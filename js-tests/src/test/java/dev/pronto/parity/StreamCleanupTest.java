package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.assertRight;
import static dev.pronto.parity.StreamFixtures.failAfter;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ints;
import static dev.pronto.parity.StreamFixtures.ms;
import static dev.pronto.parity.StreamFixtures.naturals;
import static dev.pronto.parity.StreamFixtures.thenFail;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Outcome;
import dev.pronto.TimedOutException;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import dev.pronto.parity.StreamFixtures.Ledger;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** However a stream ends, its work is stopped and its resources are released (rules 13, 18, 19). */
class StreamCleanupTest {
  private static AsyncStream<String, Integer> failsToRelease(
      AsyncStream<String, Integer> inner, Async<?> release) {
    return AsyncStream.using(Async::done, resource -> inner, resource -> release);
  }

  /** Every operator, with resources and tasks at every level. */
  private static AsyncStream<String, Integer> everything(Ledger ledger) {
    var inners =
        ledger
            .around("outer", ints(0, 1, 2))
            .map(n -> ledger.around("inner", ints(n, n).mapPar(2, ledger.tasksTaking(2))));
    return AsyncStream.mergeAll(2, inners)
        .flatMap(n -> ledger.around("flat", ints(n).mapAsync(ledger.tasksTaking(1))))
        .mapPar(3, ledger.tasksTaking(7));
  }

  @ParityTest
  void resourcesAreReleasedInsideOutOnEveryEnding() {
    var boom = new IOException("boom");
    List<AsyncStream<String, Integer>> endings =
        List.of(
            ints(1),
            naturals(),
            AsyncStream.fail("typed"),
            ints(1).mapAsync(n -> Async.fail(boom)),
            ints(1).mapAsync(n -> Async.never()));
    for (var ending : endings) {
      try (var scheduler = new TestScheduler()) {
        var ledger = new Ledger();
        var stream = ledger.around("a", ledger.around("b", ending)).take(5);
        scheduler.run(() -> stream.runCollect().timeout(ms(50)).either());
        assertEquals(List.of("open a", "open b", "close b", "close a"), ledger.log);
      }
    }
  }

  @ParityTest
  void aResourceThatIsNeverPulledIsNeverAcquired() {
    var ledger = new Ledger();
    assertRight(List.of(), ledger.around("a", ints(1)).take(0).runCollect().block());
    assertEquals(List.of(), ledger.log);
  }

  @ParityTest
  void flatMapReleasesEachInnerStreamBeforeTheNext() {
    try (var scheduler = new TestScheduler()) {
      var ledger = new Ledger();
      var stream = ints(1, 2).flatMap(n -> ledger.around("" + n, naturals()).take(1));
      assertRight(List.of(0, 0), scheduler.run(stream::runCollect));
      assertEquals(List.of("open 1", "close 1", "open 2", "close 2"), ledger.log);
    }
  }

  @ParityTest
  void aResourceOutlivesTheTasksThatMapParBeganFromIt() {
    inEveryOrder(
        scheduler -> {
          for (long count : new long[] {1, 9}) {
            var ledger = new Ledger();
            var stream =
                ledger
                    .around("source", ints(1, 2, 3))
                    .mapPar(8, n -> ledger.task("task", after(5L * n, n)));
            scheduler.run(stream.take(count)::runCollect);
            assertEquals(7, ledger.log.indexOf("close source"));
          }
        });
  }

  @ParityTest
  void aFailedAcquireReleasesNothingAndAFailedUseReleasesOnce() {
    try (var scheduler = new TestScheduler()) {
      var boom = new IOException("boom");
      var released = new ArrayList<Object>();
      Fn<Object, Async<?>> release = resource -> Async.succeed(released.add(resource));
      var noResource = AsyncStream.using(() -> failAfter(1, boom), r -> ints(1), release);
      assertSame(boom, failureOf(scheduler, noResource.runCollect()));
      var noStream = AsyncStream.using(() -> after(1, "held"), r -> null, release);
      assertInstanceOf(NullPointerException.class, failureOf(scheduler, noStream.runCollect()));
      assertEquals(List.of("held"), released);
      assertEquals(0, boom.getSuppressed().length);
    }
  }

  @ParityTest
  void aFailedReleaseIsADefectAndDoesNotStopTheOthers() {
    inEveryOrder(
        scheduler -> {
          List<Fn<AsyncStream<String, Integer>, AsyncStream<String, Integer>>> places =
              List.of(
                  stream -> stream,
                  stream -> stream.take(1),
                  stream -> thenFail(stream, "typed"),
                  stream -> ints(1).flatMap(n -> stream).mapPar(2, n -> after(1, n)).take(1),
                  stream -> AsyncStream.mergeAll(2, List.of(stream)),
                  stream ->
                      AsyncStream.mergeAll(2, List.of(stream, ints(1).mapAsync(n -> after(1, n))))
                          .take(3));
          for (var place : places) {
            var ledger = new Ledger();
            var boom = new IOException("release");
            var stream = place.apply(failsToRelease(ints(1, 2), failAfter(3, boom)));
            assertSame(boom, failureOf(scheduler, ledger.around("a", stream).runCollect()));
            assertEquals(0, ledger.open);
            assertEquals(0, boom.getSuppressed().length);
          }
        });
  }

  @ParityTest
  void failedCleanupIsSuppressedOnTheDefectOrTheTimeout() {
    inEveryOrder(
        scheduler -> {
          var defect = new IOException("defect");
          var cleanup = new IOException("cleanup");
          var broken =
              failsToRelease(ints(1).mapAsync(n -> Async.fail(defect)), failAfter(1, cleanup));
          assertSame(defect, failureOf(scheduler, broken.runCollect()));
          assertEquals(List.of(cleanup), List.of(defect.getSuppressed()));

          var stuck = ints(1).mapPar(2, n -> Async.never().ensuring(() -> failAfter(1, cleanup)));
          var timedOut = failureOf(scheduler, stuck.runCollect().timeout(ms(5)));
          assertInstanceOf(TimedOutException.class, timedOut);
          assertEquals(List.of(cleanup), List.of(timedOut.getSuppressed()));
        });
  }

  @ParityTest
  void aTaskThatFailsBesideTheDefectIsSuppressedOnIt() {
    inEveryOrder(
        scheduler -> {
          for (int shape = 0; shape < 4; shape++) {
            var failures = List.of(new IOException("first"), new IOException("second"));
            Fn<Integer, Async<Object>> task = n -> failAfter(5 + n, failures.get(n)).uncancelable();
            var both = ints(0, 1).mapPar(2, task);
            Async<?> run =
                switch (shape) {
                  case 0 -> both.runCollect();
                  case 1 -> both.reader().next();
                  case 2 ->
                      AsyncStream.mergeAll(1, List.of(ints(0).flatMap(n -> both))).runCollect();
                  default ->
                      AsyncStream.mergeAll(2, ints(0, 1).map(n -> ints(n).mapAsync(task)))
                          .runCollect();
                };
            assertSame(failures.get(0), failureOf(scheduler, run));
            assertEquals(failures.subList(1, 2), List.of(failures.get(0).getSuppressed()));
          }
        });
  }

  @ParityTest
  void theFailedCleanupOfATaskWhoseFailureIsDroppedFailsTheStream() {
    inEveryOrder(
        scheduler -> {
          var cleanup = new IOException("cleanup");
          Async<Integer> failsTwice =
              Async.<Integer>fail(new IOException("own")).ensuring(() -> failAfter(9, cleanup));
          var stream = ints(1, 2).mapPar(2, n -> n == 1 ? after(1, n) : failsTwice).take(1);
          assertSame(cleanup, failureOf(scheduler, stream.runCollect()));
        });
  }

  @ParityTest
  void aTaskThatFailsToCleanUpAfterTakeFailsTheStream() {
    inEveryOrder(
        scheduler -> {
          var cleanup = new IOException("cleanup");
          var stream =
              ints(1, 2).mapPar(2, n -> after(n, n).onCancel(() -> failAfter(1, cleanup))).take(1);
          assertSame(cleanup, failureOf(scheduler, stream.runCollect()));
        });
  }

  @ParityTest
  void tasksBegunJustBeforeADefectAreCleanedUp() {
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var boom = new IOException("boom");
          var stream =
              naturals().mapPar(8, n -> n < 3 ? ledger.tasksTaking(9).apply(n) : Async.fail(boom));
          assertSame(boom, failureOf(scheduler, stream.runCollect()));
          assertEquals(3, ledger.mostOpen);
          assertEquals(0, ledger.open);
        });
  }

  @ParityTest
  void aCancelAtAnyStepLeavesNothingOpen() {
    var ledger = new Ledger();
    int replays =
        TestScheduler.cancelAtEachStep(
            scheduler -> everything(ledger).runCollect(),
            outcome -> {
              assertFalse(outcome instanceof Outcome.Failed, "" + outcome);
              assertEquals(0, ledger.open);
            });
    assertTrue(replays > 30);
  }

  @ParityTest
  void aDeadlineOrATakeAtAnyPointLeavesNothingOpenWhenTheResultAppears() {
    var random = new Random(13);
    inEveryOrder(
        scheduler -> {
          for (int round = 0; round < 4; round++) {
            var ledger = new Ledger();
            var run = everything(ledger).take(1 + random.nextInt(7)).runCollect();
            var limit = ms(2 + random.nextInt(40));
            int open = scheduler.run(() -> run.timeout(limit).either().map(r -> ledger.open));
            assertEquals(0, open);
            assertTrue(ledger.mostOpen > 0);
          }
        });
  }

  private static AsyncStream<String, Integer> nested(int depth, int[] open) {
    return AsyncStream.using(
        () -> Async.succeed(++open[0]),
        level -> level == depth ? ints(level) : ints(level).flatMap(n -> nested(depth, open)),
        level -> Async.succeed(--open[0]));
  }

  @ParityTest
  void deeplyNestedStreamsAreAllReleased() {
    int[] open = {0};
    assertRight(List.of(1_000), nested(1_000, open).take(1).runCollect().block());
    assertEquals(0, open[0]);
  }
}
