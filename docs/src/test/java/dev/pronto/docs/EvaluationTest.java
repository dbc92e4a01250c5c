package dev.pronto.docs;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The snippets of evaluation.md. */
class EvaluationTest {
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void aFunctionRunsNowOrWhenDriven() {
    // region: evaluation-now-or-later
    Async<Integer> now = Async.succeed("pronto").map(String::length);
    assertTrue(now.isSettled()); // length() has run

    Completer<String> reply = new Completer<>();
    Async<Integer> later = reply.map(String::length);
    reply.succeed("pronto");
    assertFalse(later.isSettled()); // the input is there, but nothing drives `later`
    assertEquals(6, later.block()); // length() runs here
    // endregion
  }

  @ParityTest
  void aRunIncludesOnlyTheStepsBeforeItsStart() {
    try (var scheduler = new TestScheduler()) {
      // region: evaluation-start
      Running<String> handle = fetch("a").tap(this::record).start(scheduler); // recorded
      Async<String> undriven = fetch("b").start(scheduler).tap(this::record); // not yet
      // endregion
      scheduler.advance(millis(10));
      assertEquals(List.of("a"), log);
      assertEquals("a", handle.block());
      assertEquals("b", undriven.block());
      assertEquals(List.of("a", "b"), log);
    }
  }

  @ParityTest
  void aSharedValueRunsOnce() {
    try (var scheduler = new TestScheduler()) {
      // region: evaluation-shared
      Async<String> page = fetch("home").tap(this::record);
      Async<Pair<String, String>> twice = page.zip(page); // one fetch, one record
      // endregion
      assertEquals(new Pair<>("home", "home"), scheduler.run(() -> twice));
      assertEquals(List.of("home"), log);
    }
  }

  @ParityTest
  void iterateLoopsOverSettledValuesInConstantStack() {
    // region: evaluation-loop
    Async<Integer> last = Async.iterate(0, n -> n < 100_000, n -> Async.succeed(n + 1));
    assertEquals(100_000, last.block());
    // endregion
  }

  @ParityTest
  void typesAreWidenedOrNamed() {
    // region: evaluation-types
    Async<Integer> count = Async.succeed(3);
    Async<Number> number = Async.widen(count);

    // Java infers nothing from later calls in a chain, so name the type where it begins.
    Async<String> name = Async.<String>fail(new IOException()).orElse(() -> fetch("guest"));
    // endregion
    assertEquals(3, number.block());
    try (var scheduler = new TestScheduler()) {
      assertEquals("guest", scheduler.run(() -> name));
    }
  }

  private static Async<String> fetch(String key) {
    return after(10, key);
  }

  private Async<Void> record(String text) {
    return Async.run(() -> log.add(text));
  }
}
