package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.function.Sink;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** {@link Completer}: the first answer wins, and hooks carry cancellation (rule 15). */
class CompleterTest {
  @ParityTest
  void theFirstAnswerWins() {
    var succeeded = new Completer<String>();
    assertFalse(succeeded.isSettled());
    assertTrue(succeeded.succeed(null));
    assertFalse(succeeded.succeed("second"));
    assertFalse(succeeded.fail(new Boom("second")));
    assertNull(succeeded.peek().block());

    var failed = new Completer<String>();
    var boom = new Boom("boom");
    assertTrue(failed.fail(boom));
    assertFalse(failed.succeed("second"));
    assertSame(boom, assertThrows(Boom.class, failed::block));
  }

  @ParityTest
  void peekFollowsALaterAnswerAndEveryWaiterHearsIt() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      List<Running<String>> waiters =
          Stream.generate(() -> w.start(completer::peek)).limit(5).toList();
      waiters.get(0).cancel();
      waiters.get(2).cancel();
      waiters.get(4).cancel();
      w.schedule(10, () -> completer.succeed("a"));
      w.assertRuns("[cancelled, a, cancelled, a, cancelled] at 10", () -> Tasks.joinAll(waiters));
    }
  }

  @ParityTest
  void aPromiseKeepsAnAnswerGivenBeforeItsSetupThrew() {
    try (var w = new World()) {
      w.assertRuns(
          "a at 0",
          () ->
              Async.promise(
                  completer -> {
                    completer.succeed("a");
                    throw new Boom("afterwards");
                  }));
      w.assertReported("afterwards");
    }
  }

  @ParityTest
  void theHookRunsOnceWhenTheLastConsumerLeavesAndALateValueIsRefused() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenCancelled(() -> w.log("aborted").block());
      Running<String> second = w.start(() -> completer.timeout(ms(20)));
      w.assertRuns("failed: timeout at 10", () -> completer.timeout(ms(10)));
      w.assertLog();
      w.assertEnds("failed: timeout at 20", second);
      assertFalse(completer.succeed("late"));
      w.assertRuns("failed: cancellation at 20", () -> completer);
      w.assertLog("aborted at 20");
    }
  }

  /** Rule 12. */
  @ParityTest
  void theHookNeverRunsOnceAnAnswerWasAccepted() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenCancelled(() -> w.log("aborted").block());
      Running<String> run = w.start(() -> completer);
      assertTrue(completer.succeed("a"));
      run.cancel();
      w.assertEnds("a at 0", run);
      w.assertLog();
    }
  }

  /** Rule 12. */
  @ParityTest
  void anAnswerThatFollowsTheRequestIsEitherDeliveredOrRefused() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenCancelled(() -> {});
      Running<String> run = w.start(() -> completer);
      run.cancel();
      w.assertEnds(completer.succeed("a") ? "a at 0" : "cancelled at 0", run);
    }
  }

  @ParityTest
  void aHookAddedWhileAConsumerWaitsStillRuns() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      w.schedule(5, () -> completer.whenCancelled(() -> w.log("aborted").block()));
      w.assertCancelledAfter(10, "cancelled at 10", () -> completer);
      w.assertLog("aborted at 10");
    }
  }

  @ParityTest
  void aSourceThatAnswersFromItsOwnHookIsRefused() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenCancelled(() -> w.log("accepted " + completer.fail(new Boom("abort"))).block());
      w.assertRuns("failed: timeout at 10", () -> completer.timeout(ms(10)));
      w.assertLog("accepted false at 10");
    }
  }

  /** Rule 19. */
  @ParityTest
  void aHookThatThrowsIsACleanupFailure() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: timeout+[abort] at 10",
          () -> Async.promise(c -> c.whenCancelled(() -> Boom.raise("abort"))).timeout(ms(10)));
    }
  }

  @ParityTest
  void aCancelRequestLeavesTheOutcomeToTheProducer() {
    List<Pair<String, Sink<Completer<String>>>> answers =
        List.of(
            new Pair<>("a at 15", c -> c.succeed("a")),
            new Pair<>("failed: boom at 15", c -> c.fail(new Boom("boom"))),
            new Pair<>("cancelled at 15", c -> c.fail(new CancellationException())));
    forEach(
        answers,
        (w, answer) -> {
          var completer = new Completer<String>();
          completer.whenCancelRequested(
              () -> w.schedule(5, () -> answer.second().accept(completer)));
          w.assertCancelledAfter(10, answer.first(), () -> completer);
        });
  }

  @ParityTest
  void aProducerHearsOfEachConsumerAndIsNotCancelledForAsking() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenAwaited(() -> w.log("wanted").block());
      Async<String> undriven = completer.map(a -> a + "!");
      assertFalse(completer.isAwaited());

      Running<String> brief = w.start(() -> completer.timeout(ms(10)));
      Running<String> longer = w.start(() -> completer.timeout(ms(20)));
      w.assertEnds("failed: timeout at 10", brief);
      assertTrue(completer.isAwaited());
      w.assertEnds("failed: timeout at 20", longer);
      assertFalse(completer.isAwaited());

      Running<String> last = w.start(() -> undriven);
      assertTrue(completer.succeed("a"));
      assertFalse(completer.isAwaited());
      w.assertEnds("a! at 20", last);
      w.assertLog("wanted at 0", "wanted at 0", "wanted at 20");
    }
  }

  @ParityTest
  void aNoticeThatThrowsIsReportedAndLeavesTheOtherHooksAlone() {
    try (var w = new World()) {
      var completer = new Completer<String>();
      completer.whenCancelled(() -> w.log("aborted").block());
      completer.whenAwaited(() -> Boom.raise("notice"));
      w.assertRuns("failed: timeout at 10", () -> completer.timeout(ms(10)));
      w.assertReported("notice");
      w.assertLog("aborted at 10");
    }
  }
}
