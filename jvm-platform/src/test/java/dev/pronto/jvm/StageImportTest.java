package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rules 15 and 24, for borrowed and owned stages. */
@Timeout(60)
class StageImportTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @AutoClose private final TestScheduler scheduler = new TestScheduler();
  private final CompletableFuture<String> future = new CompletableFuture<>();

  interface Bridge extends Function<CompletableFuture<String>, Async<String>> {}

  static Stream<Named<Bridge>> borrowers() {
    return Stream.of(
        Named.of("stage", JvmAsync::fromCompletionStage),
        Named.of("future", JvmAsync::fromFuture),
        Named.of(
            "minimal", source -> JvmAsync.fromCompletionStage(source.minimalCompletionStage())));
  }

  static Stream<Named<Bridge>> bridges() {
    return Stream.concat(
        borrowers(),
        Stream.of(
            Named.of("owned", JvmAsync::fromOwnedStage),
            Named.of(
                "owned minimal",
                source -> JvmAsync.fromOwnedStage(source.minimalCompletionStage()))));
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void aFinishedStageIsSettledAtOnce(Bridge bridge) {
    var failure = new IOException();
    Async<String> value = bridge.apply(CompletableFuture.completedFuture("a"));
    Async<String> failed = bridge.apply(CompletableFuture.failedFuture(failure));

    assertTrue(value.isSettled() && failed.isSettled());
    assertEquals("a", value.block());
    assertSame(failure, assertThrows(IOException.class, failed::block));
    assertNull(bridge.apply(CompletableFuture.completedFuture(null)).block());
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void completingTheStageOnlyWakesTheDriver(Bridge bridge) {
    Running<String> run = scheduler.start(() -> bridge.apply(future).map(text -> text + "!"));
    scheduler.runUntilIdle();

    future.complete("a");
    assertEquals(Running.State.RUNNING, run.state());
    scheduler.runUntilIdle();
    assertEquals("a!", run.block());
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void everyWrapperIsRemoved(Bridge bridge) {
    var failure = new IOException();
    Async<String> imported = bridge.apply(future.thenApply(String::trim));
    future.completeExceptionally(new ExecutionException(new CompletionException(failure)));

    assertSame(failure, assertThrows(IOException.class, imported::block));
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void aWrapperWithoutACauseIsTheFailure(Bridge bridge) {
    var empty = new CompletionException("nothing inside", null);
    Async<String> imported = bridge.apply(CompletableFuture.failedFuture(empty));

    assertSame(empty, assertThrows(CompletionException.class, imported::block));
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void aStageCancelledByOthersIsAFailureThatCanBeCaught(Bridge bridge) {
    Running<String> run =
        scheduler.start(
            () ->
                bridge
                    .apply(future)
                    .catching(CancellationException.class, e -> Async.succeed("caught")));
    scheduler.runUntilIdle();
    future.cancel(true);
    scheduler.runUntilIdle();

    assertEquals("caught", run.block());
  }

  @ParameterizedTest
  @MethodSource("borrowers")
  void aBorrowedStageOutlivesATimeout(Bridge bridge) {
    Async<String> imported = bridge.apply(future);
    assertThrows(TimedOutException.class, () -> scheduler.run(() -> imported.timeout(SECOND)));

    assertFalse(future.isDone());
    future.complete("late");
    assertEquals("late", imported.block());
  }

  @Test
  void aSignalRacedAgainstManyJobsKeepsOneCallbackAndNoWinner() {
    Async<String> signal = JvmAsync.fromCompletionStage(future);

    Collected.await(raceManyJobs(() -> signal));
    assertEquals(1, future.getNumberOfDependents());
    future.complete("stop");
    assertEquals("stop", signal.block());
  }

  @Test
  void aSignalImportedForEveryRaceDoesNotGatherCallbacks() {
    Collected.await(raceManyJobs(() -> JvmAsync.fromCompletionStage(future)));
    assertEquals(2, future.getNumberOfDependents());

    var source = new CompletableFuture<String>();
    CompletionStage<String> minimal = source.minimalCompletionStage();
    assertSame(JvmAsync.fromCompletionStage(minimal), JvmAsync.fromCompletionStage(minimal));
  }

  /** Returns the value that won the last race. */
  private WeakReference<Object> raceManyJobs(Supplier<Async<String>> signal) {
    WeakReference<Object> winner = null;
    for (int i = 0; i < 100_000; i++) {
      var job = new Completer<Object>();
      var race = scheduler.start(() -> Async.select(signal.get(), job));
      scheduler.runUntilIdle();
      var value = new Object();
      winner = new WeakReference<>(value);
      job.succeed(value);
      scheduler.runUntilIdle();
      assertEquals(Running.State.SUCCEEDED, race.state());
    }
    return winner;
  }

  @Test
  void anAbandonedStageIsCollectedEvenIfItsWaiterRefersToIt() {
    Collected.await(abandonedStage());
  }

  private static WeakReference<?> abandonedStage() {
    CompletionStage<String> stage = new CompletableFuture<String>().minimalCompletionStage();
    JvmAsync.fromCompletionStage(stage).map(text -> stage).startAndForget();
    return new WeakReference<>(stage);
  }

  @Test
  void aTimeoutCancelsAnOwnedStageAndAllowsAnInterrupt() {
    var interrupt = new AtomicReference<Boolean>();
    var owned =
        new CompletableFuture<String>() {
          @Override
          public boolean cancel(boolean mayInterrupt) {
            interrupt.set(mayInterrupt);
            return super.cancel(mayInterrupt);
          }
        };

    timeOut(owned);
    assertTrue(owned.isCancelled());
    assertEquals(true, interrupt.get());
  }

  @Test
  void anOwnedStageThatAnswersCancelWithAnAbortErrorStillTimesOut() {
    var timedOut = timeOut(onCancel(self -> self.completeExceptionally(new IOException("abort"))));

    assertEquals(0, timedOut.getSuppressed().length);
  }

  @Test
  void anOwnedStageThatIgnoresCancelIsNotWaitedFor() {
    timeOut(onCancel(self -> false));
    timeOut(future.minimalCompletionStage());

    assertEquals(SECOND.multipliedBy(2), scheduler.now());
  }

  @Test
  void aThrowFromCancelIsACleanupFailure() {
    var broken = new UnsupportedOperationException();
    var timedOut =
        timeOut(
            onCancel(
                self -> {
                  throw broken;
                }));

    assertEquals(List.of(broken), List.of(timedOut.getSuppressed()));
  }

  @Test
  void aValueThatBeatsTheCancelIsDelivered() {
    CompletableFuture<String> owned = onCancel(self -> !self.complete("connection"));

    assertEquals("connection", scheduler.run(() -> JvmAsync.fromOwnedStage(owned).timeout(SECOND)));
  }

  @Test
  void anOwnedStageIsCancelledOnlyWithItsLastConsumer() {
    Async<String> shared = JvmAsync.fromOwnedStage(future);
    Running<String> patient = shared.start(scheduler);

    assertThrows(TimedOutException.class, () -> scheduler.run(() -> shared.timeout(SECOND)));
    assertFalse(future.isDone());
    patient.cancel();
    scheduler.runUntilIdle();
    assertTrue(future.isCancelled());
    assertEquals(Running.State.CANCELLED, patient.state());
  }

  @Test
  void nullArgumentsThrowAtTheCall() {
    assertThrows(NullPointerException.class, () -> JvmAsync.fromCompletionStage(null));
    assertThrows(NullPointerException.class, () -> JvmAsync.fromOwnedStage(null));
    assertThrows(NullPointerException.class, () -> JvmAsync.fromFuture(null));
    assertThrows(NullPointerException.class, () -> JvmAsync.blocking(null));
    assertThrows(NullPointerException.class, () -> JvmAsync.toCompletableFuture(null));
  }

  private TimedOutException timeOut(CompletionStage<String> owned) {
    return assertThrows(
        TimedOutException.class,
        () -> scheduler.run(() -> JvmAsync.fromOwnedStage(owned).timeout(SECOND)));
  }

  private static CompletableFuture<String> onCancel(
      Function<CompletableFuture<String>, Boolean> cancel) {
    return new CompletableFuture<>() {
      @Override
      public boolean cancel(boolean mayInterrupt) {
        return cancel.apply(this);
      }
    };
  }
}
