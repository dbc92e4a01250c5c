package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.assertLeft;
import static dev.pronto.parity.StreamFixtures.assertRight;
import static dev.pronto.parity.StreamFixtures.failAfter;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ints;
import static dev.pronto.parity.StreamFixtures.ms;
import static dev.pronto.parity.StreamFixtures.naturals;
import static dev.pronto.parity.StreamFixtures.thenFail;
import static dev.pronto.parity.StreamFixtures.watched;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import dev.pronto.parity.StreamFixtures.Ledger;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The concurrent operators, mapPar and mergeAll. */
class StreamParallelTest {
  /** The values, each after a pause. */
  private static AsyncStream<String, Integer> every(long millis, Integer... values) {
    return ints(values).mapAsync(n -> after(millis, n));
  }

  @ParityTest
  void mapParKeepsOrderAndItsBoundWhateverWaits() {
    var random = new Random(6);
    inEveryOrder(
        scheduler -> {
          Fn<Integer, Async<Integer>> sometimesWaits =
              n -> random.nextBoolean() ? Async.succeed(n) : after(random.nextInt(4), n);
          int limit = 1 + random.nextInt(5);
          var begun = new ArrayList<Integer>();
          var source = naturals().mapAsync(sometimesWaits).filter(n -> n % 3 != 0).take(40);
          var done = new ArrayList<Integer>();
          var run =
              watched(source, begun)
                  .mapPar(limit, sometimesWaits)
                  .runForEach(
                      n -> {
                        assertTrue(begun.size() - done.size() <= limit);
                        done.add(n);
                        return sometimesWaits.apply(n);
                      });
          assertRight(null, scheduler.run(() -> run));
          assertEquals(40, done.size());
          assertEquals(begun, done);
        });
  }

  @ParityTest
  void mapParRunsAsManyAsItsLimitAtOnce() {
    for (int limit : new int[] {1, 4, 200, Integer.MAX_VALUE}) {
      try (var scheduler = new TestScheduler()) {
        var stream = naturals().take(200).mapPar(limit, n -> after(10, n));
        assertRight(19_900, scheduler.run(() -> stream.runFold(0, Integer::sum)));
        assertEquals(ms(10L * (200 / Math.min(limit, 200))), scheduler.now());
      }
    }
  }

  @ParityTest
  void mapParWorksOnWhileTheConsumerIsBusy() {
    inEveryOrder(
        scheduler -> {
          var stream = naturals().take(6).mapPar(2, n -> after(10, n));
          assertRight(null, scheduler.run(() -> stream.runForEach(n -> after(10, n))));
          assertEquals(ms(70), scheduler.now());
        });
  }

  @ParityTest
  void mapParGivesAResultWhileUpstreamWaitsOrSkips() {
    inEveryOrder(
        scheduler -> {
          var stalls = naturals().mapAsync(n -> n == 0 ? Async.succeed(n) : Async.<Integer>never());
          assertRight(
              List.of(0), scheduler.run(stalls.mapPar(4, n -> after(5, n)).take(1)::runCollect));
          var skips = naturals().filter(n -> n == 0);
          assertRight(
              List.of(0),
              scheduler.run(skips.mapPar(4, n -> Async.yieldNow().as(n)).take(1)::runCollect));
        });
  }

  @ParityTest
  void mapParGivesATypedErrorAfterTheResultsBeforeIt() {
    inEveryOrder(
        scheduler -> {
          var seen = new ArrayList<Integer>();
          var stream = thenFail(ints(3, 2, 1), "typed").mapPar(8, n -> after(n, n));
          assertLeft("typed", scheduler.run(watched(stream, seen)::runCollect));
          assertEquals(List.of(3, 2, 1), seen);
        });
  }

  @ParityTest
  void aDefectInMapParDoesNotWaitForEarlierElementsButJoinsTheirCleanup() {
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var boom = new IOException("boom");
          var stream =
              naturals()
                  .mapPar(3, n -> n == 2 ? failAfter(5, boom) : ledger.task("" + n, Async.never()));
          assertSame(boom, failureOf(scheduler, stream.runCollect()));
          assertEquals(2, ledger.mostOpen);
          assertEquals(0, ledger.open);
          assertEquals(ms(6), scheduler.now());
        });
  }

  @ParityTest
  void mapParTakesPromisesAndHandlesAndLeavesHandlesRunning() {
    inEveryOrder(
        scheduler -> {
          var aborted = new ArrayList<String>();
          var first = new Completer<String>();
          var abortable = new Completer<String>();
          abortable.whenCancelled(() -> aborted.add("aborted"));
          var handle = scheduler.start(() -> after(10, "handle"));
          var stream = AsyncStream.<String, Async<String>>of(first, abortable, handle);
          var run = scheduler.start(stream.mapPar(3, each -> each).take(1)::runCollect);
          scheduler.runUntilIdle();
          first.succeed("first");
          assertRight(List.of("first"), scheduler.run(() -> run));
          assertEquals(List.of("aborted"), aborted);
          assertEquals("handle", scheduler.run(() -> handle));
        });
  }

  @ParityTest
  void mergeAllGivesElementsAsTheyBecomeReady() {
    inEveryOrder(
        scheduler -> {
          var merged = AsyncStream.mergeAll(2, List.of(every(10, 10, 20, 30), every(12, 12, 24)));
          assertRight(List.of(10, 12, 20, 24, 30), scheduler.run(merged::runCollect));
          assertEquals(ms(30), scheduler.now());
        });
  }

  @ParityTest
  void readyStreamsTakeTurns() {
    var streams = List.of(ints(1, 1, 1), ints(2), ints(), ints(3, 3));
    assertRight(List.of(1, 2, 3, 1, 3, 1), AsyncStream.mergeAll(4, streams).runCollect().block());
    assertRight(List.of(1, 1, 1, 2, 3, 3), AsyncStream.mergeAll(1, streams).runCollect().block());
    assertRight(List.of(), AsyncStream.mergeAll(1, List.of()).runCollect().block());
  }

  @ParityTest
  void anEndlessReadyStreamStarvesNoWaitingOne() {
    inEveryOrder(
        scheduler -> {
          var waits = ints(-1, -2).mapAsync(n -> Async.yieldNow().as(n));
          var merged = AsyncStream.mergeAll(2, List.of(naturals(), waits));
          assertRight(
              List.of(-1, -2), scheduler.run(merged.filter(n -> n < 0).take(2)::runCollect));
        });
  }

  @ParityTest
  void mergeAllKeepsItsBoundAndEachStreamsOrder() {
    var random = new Random(8);
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var streams =
              naturals()
                  .take(8)
                  .mapAsync(n -> after(random.nextInt(2), n * 10))
                  .map(n -> ledger.around("" + n, every(2 + random.nextInt(3), n, n + 1, n + 2)));
          var seen = new ArrayList<Integer>();
          scheduler.run(watched(AsyncStream.mergeAll(3, streams), seen)::runCollect);
          assertEquals(24, seen.size());
          for (int n = 0; n < 80; n += 10) {
            assertTrue(seen.contains(n) && seen.indexOf(n) < seen.indexOf(n + 1));
            assertTrue(seen.indexOf(n + 1) < seen.indexOf(n + 2));
          }
          assertEquals(3, ledger.mostOpen);
          assertEquals(0, ledger.open);
        });
  }

  @ParityTest
  void mergeAllTakesAnyLimit() {
    try (var scheduler = new TestScheduler()) {
      var merged =
          AsyncStream.mergeAll(Integer.MAX_VALUE, naturals().take(500).map(n -> every(7, n)));
      assertRight(124_750, scheduler.run(() -> merged.runFold(0, Integer::sum)));
      assertEquals(ms(7), scheduler.now());
    }
  }

  @ParityTest
  void theFirstErrorOrDefectEndsAMergeAndItsOtherStreams() {
    inEveryOrder(
        scheduler -> {
          var ledger = new Ledger();
          var boom = new IOException("boom");
          var stuck =
              ledger.around("stuck", ints(1).mapAsync(n -> ledger.task("task", after(99, n))));
          var typed = AsyncStream.mergeAll(2, List.of(stuck, thenFail(every(5, 1), "typed")));
          assertLeft("typed", scheduler.run(typed::runCollect));
          assertEquals(List.of("open stuck", "open task", "close task", "close stuck"), ledger.log);
          var outer = thenFail(ints(1), "outer").map(n -> stuck);
          assertLeft("outer", scheduler.run(AsyncStream.mergeAll(2, outer)::runCollect));
          var broken = ints(1).mapAsync(n -> StreamFixtures.<Integer>failAfter(5, boom));
          var defect = AsyncStream.mergeAll(2, List.of(stuck, broken));
          assertSame(boom, failureOf(scheduler, defect.runCollect()));
          assertEquals(0, ledger.open);
        });
  }
}
