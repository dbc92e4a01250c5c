package dev.pronto.docs.mapping;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.TimedOutException;
import dev.pronto.concurrent.Channel;
import dev.pronto.harness.ParityTest;
import dev.pronto.stream.AsyncStream;
import dev.pronto.stream.Next;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Counterparts of the examples and promises of Yo's {@code std/async}. */
class YoTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final List<String> log = new ArrayList<>();

  private Running<String> spawn(int millis, String name) {
    return after(millis, name).onCancel(() -> after(1, name).map(log::add)).start(scheduler);
  }

  private Running<String> aborted() {
    Running<String> handle = scheduler.start(Async::never);
    handle.cancel();
    return handle;
  }

  @ParityTest
  void yieldLetsAnotherRunGoFirstAndUsesNoTimer() {
    try (scheduler) {
      scheduler.start(() -> Async.yieldNow().map(turn -> log.add("polite")));
      scheduler.start(() -> Async.defer(() -> Async.run(() -> log.add("other"))));
      scheduler.runUntilIdle();
      assertEquals(List.of("other", "polite"), log);
      assertEquals(Duration.ZERO, scheduler.now());
    }
  }

  @ParityTest
  void joinAllTakesAsLongAsTheSlowestAndKeepsOrder() {
    try (scheduler) {
      var handles = List.of(spawn(30, "a"), aborted(), spawn(20, "c"));
      assertEquals(
          List.of(
              new Outcome.Succeeded<>("a"),
              new Outcome.Cancelled<>(),
              new Outcome.Succeeded<>("c")),
          scheduler.run(() -> Tasks.joinAll(handles)));
      assertEquals(millis(30), scheduler.now());
    }
  }

  @ParityTest
  void raceGivesAnIndexAndTheLosersRunOn() {
    try (scheduler) {
      var handles = List.of(spawn(30, "a"), spawn(10, "b"));
      assertEquals(1, scheduler.run(() -> Tasks.race(handles)));
      assertEquals("a", scheduler.run(() -> handles.get(0)));
    }
  }

  @ParityTest
  void raceFirstCancelsAndJoinsTheLosersEvenIfTheWinnerWasAborted() {
    try (scheduler) {
      var handles = List.of(spawn(30, "a"), aborted());
      assertEquals(new Outcome.Cancelled<>(), scheduler.run(() -> Tasks.raceFirst(handles)));
      assertEquals(List.of("a"), log);
    }
  }

  @ParityTest
  void anySkipsAbortedHandlesAndIsEmptyIfAllWere() {
    try (scheduler) {
      var handles = List.of(aborted(), spawn(10, "b"), spawn(30, "c"));
      assertEquals(1, scheduler.run(() -> Tasks.any(handles)).getAsInt());
      assertEquals("c", scheduler.run(() -> handles.get(2)));
      assertFalse(scheduler.run(() -> Tasks.any(List.of(aborted(), aborted()))).isPresent());
    }
  }

  @ParityTest
  void anyFirstStopsTheRestAndFailsIfNoneSucceeds() {
    try (scheduler) {
      var handles = List.of(aborted(), spawn(10, "b"), spawn(30, "c"));
      assertEquals("b", scheduler.run(() -> Tasks.anyFirst(handles)));
      assertEquals(List.of("c"), log);
      assertThrows(
          CancellationException.class,
          () -> scheduler.run(() -> Tasks.anyFirst(List.of(aborted()))));
    }
  }

  @ParityTest
  void anEmptyRaceIsRefusedAtTheCall() {
    List<Running<String>> none = List.of();
    assertThrows(IllegalArgumentException.class, () -> Tasks.race(none));
    assertThrows(IllegalArgumentException.class, () -> Tasks.raceFirst(none));
    assertThrows(IllegalArgumentException.class, () -> Tasks.any(none));
    assertThrows(IllegalArgumentException.class, () -> Tasks.anyFirst(none));
  }

  @ParityTest
  void timeoutTellsElapsedFromAbortedFromAnEmptyValue() {
    try (scheduler) {
      assertThrows(
          TimedOutException.class, () -> scheduler.run(() -> after(9, "late").timeout(millis(5))));
      assertThrows(
          CancellationException.class, () -> scheduler.run(() -> aborted().timeout(millis(5))));
      assertNull(scheduler.run(() -> after(1, null).timeout(millis(5))));
      assertEquals(0, scheduler.pendingTimers());
    }
  }

  @ParityTest
  void aTimeoutOnAHandleLeavesItRunning() {
    try (scheduler) {
      Running<String> handle = spawn(30, "a");
      assertThrows(TimedOutException.class, () -> scheduler.run(() -> handle.timeout(millis(5))));
      assertEquals(
          new Outcome.Succeeded<>("a"), scheduler.run(() -> handle.outcome().timeout(millis(99))));
    }
  }

  @ParityTest
  void selectIsBiasedAndAnAbortedOperandNeverWins() {
    try (scheduler) {
      assertEquals(
          new Either.Left<>("a"), scheduler.run(() -> Async.select(after(5, "a"), after(5, 2))));
      assertEquals(
          new Either.Right<>(2), scheduler.run(() -> Async.select(aborted(), after(5, 2))));
      assertThrows(
          CancellationException.class,
          () -> scheduler.run(() -> Async.select(aborted(), aborted())));
    }
  }

  @ParityTest
  void aReceiveThatTimesOutOrLosesToASleepTakesNothing() {
    try (scheduler) {
      Channel<String> mail = Channel.unbounded();
      assertThrows(
          TimedOutException.class, () -> scheduler.run(() -> mail.receive().timeout(millis(5))));
      assertEquals(
          new Either.Right<>("quiet"),
          scheduler.run(() -> Async.select(mail.receive(), after(5, "quiet"))));
      assertTrue(mail.trySend("letter"));
      assertEquals(
          new Either.Left<>("letter"),
          scheduler.run(() -> Async.select(mail.receive(), after(5, "quiet"))));
    }
  }

  @ParityTest
  void aStreamsReadCanBeTimedOut() {
    try (scheduler) {
      var reader = AsyncStream.of("slow").mapAsync(word -> after(9, word)).reader();
      assertThrows(
          TimedOutException.class, () -> scheduler.run(() -> reader.next().timeout(millis(5))));
      assertEquals(new Next.Item<>("slow"), scheduler.run(reader::next));
      scheduler.run(reader::close);
    }
  }
}
