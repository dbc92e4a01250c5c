package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rules 18 and 19: finalizers, resources, and where their failures go. */
class CleanupTest {
  /** The ways a finalizer can fail, each as "cleanup" unless it gives null. */
  private static final List<Callable<Async<?>>> FAILING =
      List.of(
          () -> Boom.fail("cleanup"),
          () -> Boom.raise("cleanup"),
          () -> Async.yieldNow().andThen(Boom.fail("cleanup")));

  @ParityTest
  void ensuringRunsAfterTheValueSettlesAndHoldsBackTheUnchangedAnswer() {
    for (String answer : List.of("a", "failed: boom")) {
      forEach(
          Source.ALL,
          (w, source) -> {
            Async<String> input =
                source.of(w, answer.equals("a") ? Async.succeed("a") : Boom.fail("boom"));
            w.assertRuns(
                answer + " at " + (source.arrival + 5),
                () ->
                    input
                        .onCancel(() -> w.log("onCancel"))
                        .ensuring(() -> w.log("began").andThen(after(5, "other"))));
            w.assertLog("began at " + source.arrival);
          });
    }
  }

  @ParityTest
  void aFailedFinalizerIsSuppressedOnAFailureAndOtherwiseReported() {
    for (Source source : Source.ALL) {
      forEach(
          FAILING,
          (w, finalizer) -> {
            assertEquals(
                "failed: boom+[cleanup]",
                w.finish(w.start(() -> source.of(w, Boom.fail("boom")).ensuring(finalizer))));
            w.assertReported();
            assertEquals(
                "a", w.finish(w.start(() -> source.of(w, Async.succeed("a")).ensuring(finalizer))));
            w.assertReported("cleanup");
          });
    }
  }

  /** Rule 3. */
  @ParityTest
  void aFinalizerThatGivesNullHasFailed() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: boom+[null pointer] at 0", () -> Boom.fail("boom").ensuring(() -> null));
      w.assertRuns(
          "failed: timeout+[null pointer] at 5",
          () -> Async.never().onCancel(() -> null).timeout(ms(5)));
    }
  }

  @ParityTest
  void aFailedFinalizerOfCancelledWorkIsReportedAndStopsNoOther() {
    forEach(
        FAILING,
        (w, finalizer) -> {
          w.assertCancelledAfter(
              5,
              "cancelled at 5",
              () -> Async.never().onCancel(finalizer).ensuring(() -> w.log("outer")));
          w.assertReported("cleanup");
          w.assertLog("outer at 5");
        });
  }

  @ParityTest
  void aFinalizerThatRethrowsTheFailureIsNotSuppressedOnItselfOrTwice() {
    forEach(
        List.of(Source.SETTLED, Source.SLEEPING),
        (w, source) -> {
          Async<String> boom = Boom.fail("boom");
          Async<String> cleanup = Boom.fail("cleanup");
          w.assertRuns(
              "failed: boom+[cleanup] at " + source.arrival,
              () ->
                  source
                      .of(w, boom)
                      .ensuring(() -> boom)
                      .ensuring(() -> cleanup)
                      .ensuring(() -> cleanup));
        });
  }

  @ParityTest
  void anExceptionIsFilledToSixteenAndFurtherCleanupFailuresAreReported() {
    try (var w = new World()) {
      Async<String> work = failAfter(10, "boom");
      for (int i = 1; i <= 17; i++) {
        String message = "cleanup " + i;
        work = work.ensuring(() -> Boom.fail(message));
      }
      Running<String> run = work.start(w.clock);
      assertEquals(
          16, assertThrows(Boom.class, () -> w.clock.run(() -> run)).getSuppressed().length);
      w.assertReported("cleanup 17");
    }
  }

  @ParityTest
  void siblingsFailuresBeyondSixteenAreDropped() {
    try (var w = new World()) {
      List<Async<String>> all =
          IntStream.range(0, 40).mapToObj(i -> World.<String>failAfter(10, "" + i)).toList();
      Boom first = assertThrows(Boom.class, () -> w.clock.run(() -> Async.collectAll(all)));
      assertEquals(16, first.getSuppressed().length);
      w.assertReported();
    }
  }

  @ParityTest
  void noneOfManyCleanupFailuresVanishesHoweverTheWorkIsStopped() {
    List<Fn<Async<?>, Async<?>>> stoppers =
        List.of(
            work -> work,
            work -> work.timeout(ms(5)),
            work -> work.zip(failAfter(5, "boom")),
            work -> Async.select(work, after(5, "winner")));
    forEach(
        stoppers,
        (w, stopper) -> {
          List<Async<Object>> all =
              IntStream.range(0, 40)
                  .mapToObj(i -> Async.never().ensuring(() -> Boom.fail("<" + i + ">")))
                  .toList();
          Running<?> run = w.start(() -> stopper.apply(Async.collectAll(all)));
          w.advance(10);
          run.cancel();
          String seen = w.finish(run) + show(w.clock.reported());
          for (int i = 0; i < all.size(); i++) {
            int at = seen.indexOf("<" + i + ">");
            assertTrue(at >= 0 && at == seen.lastIndexOf("<" + i + ">"), i + " once in " + seen);
          }
          w.skipReports();
        });
  }

  @ParityTest
  void aCleanupFailureOutlivesTheLosersFailureThatItWasSuppressedOn() {
    try (var w = new World()) {
      Async<Object> loser =
          failAfter(20, "late").uncancelable().ensuring(() -> Boom.fail("cleanup"));
      w.assertRuns("left a at 20", () -> Async.select(after(10, "a"), loser));
      assertTrue(show(w.clock.reported()).contains("cleanup"));
      w.skipReports();
    }
  }

  @ParityTest
  void aCleanupFailureIsReportedIfTheFailureRefusesSuppression() {
    final class Bare extends RuntimeException {
      private static final long serialVersionUID = 1;

      Bare() {
        super("bare", null, false, false);
      }
    }
    try (var w = new World()) {
      String ended =
          w.finish(w.start(() -> Async.fail(new Bare()).ensuring(() -> Boom.fail("cleanup"))));
      assertTrue((ended + show(w.clock.reported())).contains("cleanup"), ended);
      w.skipReports();
    }
  }

  @ParityTest
  void usingBehavesAsTryWithResources() {
    List<List<String>> rows =
        List.of(
            List.of("", "used"),
            List.of("acquire", "failed: acquire"),
            List.of("use", "failed: use"),
            List.of("release", "failed: release"),
            List.of("use release", "failed: use+[release]"));
    for (Source source : Source.ALL) {
      forEach(
          rows,
          (w, row) -> {
            Fn2<String, String, Async<String>> stage =
                (name, value) ->
                    source.of(
                        w, row.get(0).contains(name) ? Boom.fail(name) : Async.succeed(value));
            boolean acquired = !row.get(0).equals("acquire");
            w.assertRuns(
                row.get(1) + " at " + source.arrival * (acquired ? 3 : 1),
                () ->
                    Async.using(
                        stage.apply("acquire", "resource"),
                        r -> stage.apply("use", "used"),
                        r -> w.log("released " + r).andThen(stage.apply("release", ""))));
            if (acquired) {
              w.assertLog("released resource at " + 2 * source.arrival);
            }
            w.assertLog();
          });
    }
  }

  @ParityTest
  void usingClosesAnAutoCloseableAndSkipsANullOne() {
    try (var w = new World()) {
      AutoCloseable resource = () -> w.log("closed").block();
      AutoCloseable broken = () -> Boom.raise("close");
      w.assertRuns("a at 10", () -> Async.using(Async.succeed(resource), r -> after(10, "a")));
      w.assertRuns("failed: close at 20", () -> Async.using(after(10, broken), r -> Async.done()));
      w.assertRuns(
          "a at 20",
          () -> Async.using(Async.<AutoCloseable>succeed(null), r -> Async.succeed("a")));
      w.assertLog("closed at 10");
    }
  }

  @ParityTest
  void aCancelWaitsForAcquireAndThenReleases() {
    try (var w = new World()) {
      w.assertCancelledAfter(
          5,
          "cancelled at 23",
          () ->
              Async.using(
                  w.job("resource", 20), r -> Async.never(), r -> w.logAfter(3, "released")));
      w.assertLog("released at 23");
    }
  }

  @ParityTest
  void aFailedReleaseOfCancelledWorkIsACleanupFailure() {
    try (var w = new World()) {
      Callable<Async<Object>> work =
          () -> Async.using(Async.done(), r -> Async.never(), r -> Boom.fail("release"));
      w.assertRuns("failed: timeout+[release] at 5", () -> work.call().timeout(ms(5)));
      w.assertCancelledAfter(5, "cancelled at 10", work);
      w.assertReported("release");
    }
  }

  @ParityTest
  void whateverIsOpenedIsClosedWhereverTheCancelFalls() {
    forEach(
        Operator.ALL,
        (w, operator) -> {
          var open = new AtomicInteger();
          Supplier<Async<String>> work =
              () ->
                  Async.using(
                      after(10, "").map(v -> open.incrementAndGet()),
                      r -> after(10, "used"),
                      r -> after(10, "").map(v -> open.decrementAndGet()));
          Set<String> endings = new HashSet<>();
          TestScheduler.cancelAtEachStep(
              clock -> operator.on(work.get().andThen(work.get())),
              outcome -> {
                assertEquals(0, open.get());
                endings.add(show(outcome));
              });
          assertEquals(Set.of("used", "cancelled"), endings);
        });
  }

  @ParityTest
  void aCleanupFailureOutlivesADroppedFailureThroughEveryOperator() {
    List<Operator> operators = new ArrayList<>(Operator.ALL);
    operators.add(streamed("mapAsync", a -> AsyncStream.of(1).mapAsync(n -> a)));
    operators.add(streamed("mapPar", a -> AsyncStream.of(1).mapPar(2, n -> a)));
    operators.add(
        streamed(
            "mergeAll", a -> AsyncStream.mergeAll(2, List.of(AsyncStream.of(1).mapAsync(n -> a)))));
    operators.add(new Operator("acquire", a -> Async.using(a, Async::succeed, Async::succeed)));
    operators.add(
        new Operator("release", a -> Async.using(Async.succeed(""), Async::succeed, r -> a)));
    forEach(
        operators,
        (w, operator) -> {
          Async<String> loser = Boom.<String>fail("own").ensuring(() -> failAfter(20, "cleanup"));
          w.assertRuns("left a at 20", () -> Async.select(after(10, "a"), operator.on(loser)));
          assertTrue(show(w.clock.reported()).contains("cleanup"));
          w.skipReports();
        });
    forEach(
        operators,
        (w, operator) -> {
          Async<String> settled = Boom.<String>fail("own").ensuring(() -> Boom.fail("cleanup"));
          w.assertRuns(
              "a at 10", () -> Async.firstSuccessOf(List.of(operator.on(settled), after(10, "a"))));
          assertTrue(show(w.clock.reported()).contains("cleanup"));
          assertEquals(1, w.clock.reported().size());
          w.skipReports();
        });
  }

  private static Operator streamed(String name, Function<Async<String>, AsyncStream<?, ?>> stream) {
    return new Operator(name, a -> stream.apply(a).runCollect().map(String::valueOf));
  }

  @ParityTest
  void aCleanupFailureOutlivesADroppedFailureThatAnotherOvertookInAFinallyClause() {
    try (var w = new World()) {
      Async<String> first = failAfter(1, "own").ensuring(() -> Boom.fail("cleanup")).as("");
      Callable<Async<String>> loser =
          () ->
              Async.async(
                  () -> {
                    try {
                      return first.await();
                    } finally {
                      try {
                        failAfter(1, "handled").await();
                      } catch (Boom handled) {
                        w.log("handled").await();
                      }
                    }
                  });
      w.assertRuns("a at 10", () -> Async.firstSuccessOf(List.of(loser.call(), after(10, "a"))));
      w.assertLog("handled at 2");
      w.assertReported("cleanup");
    }
  }

  /** As the data classes of other JVM languages are. */
  private static final class AlwaysEqual extends Exception {
    private static final long serialVersionUID = 1;

    AlwaysEqual(String message) {
      super(message);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof AlwaysEqual;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  @ParityTest
  void droppedCleanupFailuresAreToldApartByIdentityEvenInACycle() {
    try (var w = new World()) {
      var own = new AlwaysEqual("own");
      var sibling = new AlwaysEqual("sibling");
      own.addSuppressed(sibling);
      sibling.addSuppressed(own);
      Async<String> loser =
          Async.<String>fail(own)
              .ensuring(() -> Async.fail(new AlwaysEqual("first")))
              .ensuring(() -> Async.fail(new AlwaysEqual("second")));
      w.assertRuns("a at 10", () -> Async.firstSuccessOf(List.of(loser, after(10, "a"))));
      Throwable reported = w.clock.reported().get(0);
      assertEquals("first", reported.getMessage());
      assertEquals("second", reported.getSuppressed()[0].getMessage());
      assertEquals(1, w.clock.reported().size());
      w.skipReports();
    }
  }
}
