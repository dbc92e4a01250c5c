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
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.TimedOutException;
import dev.pronto.concurrent.Channel;
import dev.pronto.function.Fn;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The sources, the sequential operators and the terminals. */
class StreamTest {
  @SuppressWarnings("StaticAssignmentOfThrowable") // Only its identity matters.
  private static final IOException BOOM = new IOException("boom");

  private static <A, B> Fn<A, B> throwing() {
    return ignored -> {
      throw BOOM;
    };
  }

  @ParityTest
  void operatorsCompose() {
    var stream =
        ints(1, 2, 3, 4, 5)
            .filter(n -> n % 2 == 1)
            .map(n -> n * 10)
            .mapAsync(n -> Async.succeed(n + 1))
            .flatMap(n -> n == 31 ? ints() : ints(n, -n))
            .take(3);
    assertRight(List.of(11, -11, 51), stream.runCollect().block());
    assertRight("11-1151", stream.runFold("", (text, n) -> text + n).block());
    assertRight(List.of(), AsyncStream.of().runCollect().block());
  }

  @ParityTest
  void nothingRunsUntilATerminalIsDrivenAndEachTerminalRunsAfresh() {
    var seen = new ArrayList<Integer>();
    var stream = watched(ints(1, 2), seen);
    var first = stream.runCollect();
    assertEquals(List.of(), seen);
    assertRight(List.of(1, 2), first.block());
    assertRight(List.of(1, 2), first.block());
    assertRight(List.of(1, 2), stream.runCollect().block());
    assertEquals(List.of(1, 2, 1, 2), seen);
  }

  @ParityTest
  void nullsAndAsyncsAreOrdinaryElements() {
    try (var scheduler = new TestScheduler()) {
      Object data = Async.never();
      AsyncStream<String, Object> stream =
          AsyncStream.<String, Object>of(null, data)
              .mapAsync(element -> after(1, element))
              .mapPar(2, element -> after(1, element))
              .mapPar(2, Async::succeed);
      assertRight(
          Arrays.asList(null, data),
          scheduler.run(AsyncStream.mergeAll(2, List.of(stream))::runCollect));
      assertLeft(null, AsyncStream.fail(null).runCollect().block());
    }
  }

  @ParityTest
  void ofCopiesItsArray() {
    String[] values = {"a"};
    var stream = AsyncStream.of(values);
    values[0] = "changed";
    assertRight(List.of("a"), stream.runCollect().block());
  }

  @ParityTest
  void badArgumentsThrowAtTheCallAndAreNamed() {
    var stream = ints(1);
    assertEquals(
        "count must be at least 0, but was -1",
        assertThrows(IllegalArgumentException.class, () -> stream.take(-1)).getMessage());
    assertEquals(
        "limit must be at least 1, but was 0",
        assertThrows(IllegalArgumentException.class, () -> stream.mapPar(0, Async::succeed))
            .getMessage());
    assertThrows(IllegalArgumentException.class, () -> AsyncStream.mergeAll(0, List.of(stream)));
    assertThrows(
        IllegalArgumentException.class, () -> AsyncStream.fromPublisher(stream.toPublisher(), 0));
    assertThrows(NullPointerException.class, () -> stream.map(null));
    assertThrows(NullPointerException.class, () -> stream.runForEach(null));
    assertThrows(NullPointerException.class, () -> AsyncStream.fromIterable(null));
  }

  @ParityTest
  void aTypedErrorIsALeftAfterTheElementsBeforeIt() {
    var seen = new ArrayList<Integer>();
    var stream = thenFail(ints(1, 2), "typed").filter(n -> true).mapAsync(Async::succeed).take(9);
    assertLeft("typed", watched(stream, seen).runCollect().block());
    assertEquals(List.of(1, 2), seen);
    assertLeft(BOOM, AsyncStream.fail(BOOM).runCollect().block());
  }

  @ParityTest
  void aThrowOrAFailedAsyncAnywhereIsADefect() {
    try (var scheduler = new TestScheduler()) {
      for (var source : List.of(ints(1), ints(1).mapAsync(n -> after(1, n)))) {
        List<Async<?>> runs =
            List.of(
                source.map(throwing()).runCollect(),
                source.filter(n -> StreamTest.<Integer, Boolean>throwing().apply(n)).runCollect(),
                source.flatMap(throwing()).runCollect(),
                source.mapAsync(throwing()).runCollect(),
                source.mapAsync(n -> Async.fail(BOOM)).runCollect(),
                source.mapAsync(n -> failAfter(1, BOOM)).runCollect(),
                source.mapPar(2, throwing()).runCollect(),
                source.mapPar(2, n -> failAfter(1, BOOM)).runCollect(),
                source.flatMap(n -> AsyncStream.unfold(n, s -> failAfter(1, BOOM))).runCollect(),
                source.runFold(0, (sum, n) -> StreamTest.<Integer, Integer>throwing().apply(n)),
                source.runForEach(throwing()));
        for (Async<?> run : runs) {
          assertSame(BOOM, failureOf(scheduler, run));
        }
      }
    }
  }

  @ParityTest
  void aNullWhereAnAsyncOrAStreamIsDueNamesTheOperator() {
    try (var scheduler = new TestScheduler()) {
      List<Pair<String, Async<?>>> runs =
          List.of(
              new Pair<>("mapAsync", ints(1).mapAsync(n -> null).runCollect()),
              new Pair<>("mapPar", ints(1).mapPar(2, n -> null).runCollect()),
              new Pair<>("flatMap", ints(1).flatMap(n -> null).runCollect()),
              new Pair<>("runForEach", ints(1).runForEach(n -> null)),
              new Pair<>("unfold", AsyncStream.unfold(1, n -> null).runCollect()));
      for (var run : runs) {
        var failure =
            assertInstanceOf(NullPointerException.class, failureOf(scheduler, run.second()));
        assertTrue(failure.getMessage().contains(run.first()), failure.getMessage());
      }
    }
  }

  @ParityTest
  void takePullsNoMoreThanItGives() {
    var seen = new ArrayList<Integer>();
    assertRight(List.of(), watched(naturals(), seen).take(0).runCollect().block());
    assertRight(List.of(0, 1), watched(naturals(), seen).take(2).runCollect().block());
    assertEquals(List.of(0, 1), seen);
  }

  @ParityTest
  void aSlowConsumerHoldsTheProducerBack() {
    try (var scheduler = new TestScheduler()) {
      var made = new ArrayList<Integer>();
      var run = scheduler.start(() -> watched(naturals(), made).runForEach(n -> after(10, n)));
      scheduler.advance(ms(25));
      assertEquals(List.of(0, 1, 2), made);
      scheduler.run(run::cancelAndJoin);
    }
  }

  @ParityTest
  void unfoldTakesSettledAndPendingSteps() {
    try (var scheduler = new TestScheduler()) {
      AsyncStream<String, String> stream =
          AsyncStream.unfold(
              0,
              n -> {
                Optional<Pair<String, Integer>> step =
                    n < 4 ? Optional.of(new Pair<>("#" + n, n + 1)) : Optional.empty();
                return n % 2 == 0 ? after(1, step) : Async.succeed(step);
              });
      assertRight(List.of("#0", "#1", "#2", "#3"), scheduler.run(stream::runCollect));
    }
  }

  @ParityTest
  void paginateFetchesOnlyThePagesThatArePulled() {
    try (var scheduler = new TestScheduler()) {
      var keys = new ArrayList<Integer>();
      AsyncStream<String, Integer> pages =
          AsyncStream.<String, Integer, Integer>paginate(
              null,
              key -> after(keys.add(key) ? 1 : 0, key == null ? 10 : key * 10),
              page -> page < 30 ? Optional.of(page / 10 + 1) : Optional.empty());
      assertRight(List.of(10, 20), scheduler.run(pages.take(2)::runCollect));
      assertEquals(Arrays.asList(null, 2), keys);
      assertRight(List.of(10, 20, 30), scheduler.run(pages::runCollect));
    }
  }

  @ParityTest
  void endingAChannelsStreamLeavesTheRestInTheChannel() {
    Channel<Integer> channel = Channel.unbounded();
    List.of(1, 2, 3).forEach(channel::trySend);
    var stream = AsyncStream.fromChannel(channel);
    assertRight(List.of(1), stream.take(1).runCollect().block());
    assertFalse(channel.isClosed());
    channel.close();
    assertRight(List.of(2, 3), stream.runCollect().block());
  }

  @ParityTest
  void aCancelledWorkerTakesNoFurtherJobFromItsChannel() {
    inEveryOrder(
        scheduler -> {
          Channel<Integer> jobs = Channel.unbounded();
          List.of(1, 2, 3).forEach(jobs::trySend);
          var worker =
              AsyncStream.fromChannel(jobs).runForEach(job -> after(10, job).uncancelable());
          assertInstanceOf(TimedOutException.class, failureOf(scheduler, worker.timeout(ms(5))));
          assertEquals(2, jobs.receive().block());
        });
  }

  @ParityTest
  void aCancelledStreamDeliversWhatHasArrivedAndBeginsNothingNew() {
    inEveryOrder(
        scheduler -> {
          var begun = new ArrayList<Integer>();
          var delivered = new ArrayList<Integer>();
          var stream = watched(naturals(), begun).mapAsync(n -> after(10, n).uncancelable());
          var run = watched(stream, delivered).runCollect().timeout(ms(15));
          assertInstanceOf(TimedOutException.class, failureOf(scheduler, run));
          assertEquals(List.of(0, 1), begun);
          assertEquals(List.of(0, 1), delivered);
        });
  }

  @ParityTest
  void longStreamsRunInConstantStack() {
    try (var scheduler = new TestScheduler()) {
      List<Fn<Integer, Async<Integer>>> steps =
          List.of(Async::succeed, n -> Async.defer(() -> Async.succeed(n)));
      for (var step : steps) {
        var stream =
            AsyncStream.mergeAll(3, naturals().take(30_000).map(n -> ints(n).mapAsync(step)))
                .flatMap(n -> ints(n).mapAsync(step))
                .mapPar(4, step)
                .filter(n -> n == 29_999);
        assertRight(List.of(29_999), scheduler.run(stream::runCollect));
      }
    }
  }

  @ParityTest
  void endlessStreamsThatNeverWaitStillTimeOutOnARealClock(Later later) {
    var silent = naturals().filter(n -> false);
    List<Async<?>> runs =
        List.of(
            naturals().runFold(0, Integer::sum),
            silent.mapPar(2, Async::succeed).runCollect(),
            naturals().flatMap(n -> ints()).runCollect(),
            AsyncStream.mergeAll(Integer.MAX_VALUE, naturals().map(n -> ints())).runCollect(),
            silent.reader().next());
    var checks = new ArrayList<Async<Object>>();
    for (Async<?> run : runs) {
      checks.add(
          run.timeout(ms(20))
              .foldCause(failure -> failure, ended -> null)
              .map(timedOut -> assertInstanceOf(TimedOutException.class, timedOut)));
    }
    later.await(Async.collectAll(checks));
  }
}
