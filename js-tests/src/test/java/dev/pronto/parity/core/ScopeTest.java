package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.forEach;
import static dev.pronto.parity.core.World.ms;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Scope;
import dev.pronto.function.Fn;
import dev.pronto.harness.ParityTest;
import java.util.List;

/** Rule 11: {@code scoped} and {@link Scope}. */
class ScopeTest {
  /** A scope that forks the children and then does as the body does. */
  private static Async<String> scope(Async<String> body, Async<?>... children) {
    return Async.scoped(
        scope -> {
          for (Async<?> child : children) {
            scope.fork(() -> child);
          }
          return body;
        });
  }

  /** Rule 22. */
  @ParityTest
  void beginsWhenFirstDrivenAndOnlyOnce() {
    try (var w = new World()) {
      Async<String> scoped = Async.scoped(scope -> w.log("body").as("a"));
      w.advance(10);
      w.assertRuns("(a, a) at 10", () -> scoped.zip(scoped));
      w.assertLog("body at 10");
    }
  }

  @ParityTest
  void endsWhenItsBodyAndAllItsChildrenHave() {
    try (var w = new World()) {
      w.assertRuns(
          "a at 20", () -> scope(Async.succeed("a"), after(20, ""), after(10, ""), Async.done()));
      w.assertRuns("a at 50", () -> scope(after(30, "a"), after(10, "")));
    }
  }

  @ParityTest
  void waitsForAChildForkedByAChildAfterTheBodyEnded() {
    try (var w = new World()) {
      w.assertRuns(
          "a at 30",
          () ->
              Async.scoped(
                  scope -> {
                    scope.fork(() -> after(10, "").map(v -> scope.fork(() -> after(20, ""))));
                    return Async.succeed("a");
                  }));
    }
  }

  @ParityTest
  void aChildsFailureCancelsTheBodyAndTheOtherChildren() {
    forEach(
        List.of(Source.DEFERRED, Source.SLEEPING, Source.POLLABLE, Source.RUNNING, Source.SETTLED),
        (w, source) -> {
          String when = " at " + (source.arrival + 5);
          w.assertRuns(
              "failed: boom" + when,
              () ->
                  scope(
                      w.job("body", 100), w.job("sibling", 100), source.of(w, Boom.fail("boom"))));
          w.assertLogInAnyOrder("body stopped" + when, "sibling stopped" + when);
        });
  }

  @ParityTest
  void aChildsFailureReplacesTheValueOfABodyThatHasEnded() {
    try (var w = new World()) {
      w.assertRuns("failed: boom at 10", () -> scope(Async.succeed("a"), failAfter(10, "boom")));
    }
  }

  @ParityTest
  void theBodysFailureOrThrowCancelsTheChildren() {
    try (var w = new World()) {
      w.assertRuns("failed: boom at 15", () -> scope(failAfter(10, "boom"), w.job("a", 100)));
      w.assertRuns(
          "failed: thrown at 20",
          () ->
              Async.scoped(
                  scope -> {
                    scope.fork(() -> w.job("b", 100));
                    throw new Boom("thrown");
                  }));
      w.assertLog("a stopped at 15", "b stopped at 20");
    }
  }

  /** Rule 19. */
  @ParityTest
  void laterFailuresAreSuppressedOnTheFirst() {
    try (var w = new World()) {
      w.assertRuns(
          "failed: first+[second] at 20",
          () ->
              scope(Async.never(), failAfter(10, "first"), failAfter(20, "second").uncancelable()));
      w.assertRuns(
          "failed: first+[cleanup] at 30",
          () -> scope(failAfter(10, "first"), Async.never().ensuring(() -> Boom.fail("cleanup"))));
    }
  }

  @ParityTest
  void cancellingOneChildsHandleLeavesTheRestAloneButIsJoined() {
    try (var w = new World()) {
      w.assertRuns(
          "sibling at 13",
          () ->
              Async.scoped(
                  scope -> {
                    Running<String> child = scope.fork(() -> w.job("child", 100));
                    w.schedule(8, child::cancel);
                    return scope.fork(() -> w.job("sibling", 10));
                  }));
      w.assertLog("child stopped at 13");
    }
  }

  @ParityTest
  void cancellingTheScopeCancelsAndJoinsEverything() {
    try (var w = new World()) {
      w.assertCancelledAfter(
          10, "cancelled at 15", () -> scope(w.job("body", 100), w.job("child", 100)));
      w.assertLogInAnyOrder("body stopped at 15", "child stopped at 15");
    }
  }

  @ParityTest
  void aScopeWhoseBodySucceededIsCancelledOnlyIfAChildWasCutShort() {
    try (var w = new World()) {
      Async<String> body = Async.succeed("a");
      w.assertCancelledAfter(10, "cancelled at 15", () -> scope(body, w.job("child", 100)));
      w.assertCancelledAfter(10, "a at 35", () -> scope(body, after(20, "").uncancelable()));
    }
  }

  @ParityTest
  @SuppressWarnings("pronto:nested") // The fork throws.
  void aForkAfterTheEndThrowsAndMakesNothing() {
    try (var w = new World()) {
      Scope ended = w.clock.run(() -> Async.scoped(Async::succeed));
      assertThrows(IllegalStateException.class, () -> ended.fork(() -> w.log("made")));
      w.assertLog();
      w.assertRuns(
          "left null pointer at 0",
          () -> Async.scoped(scope -> Async.attempt(() -> scope.fork(null)).either()));
    }
  }

  @ParityTest
  void nestedScopesCleanUpFromTheInsideOut() {
    try (var w = new World()) {
      Async<String> inner =
          scope(Async.never(), w.job("leaf", 100)).ensuring(() -> w.logAfter(5, "inner"));
      w.assertRuns("failed: timeout at 20", () -> scope(Async.never(), inner).timeout(ms(10)));
      w.assertLog("leaf stopped at 15", "inner at 20");
    }
  }

  @ParityTest
  void aForkDuringCancellationMakesNothingAndGivesACancelledHandle() {
    try (var w = new World()) {
      Fn<Scope, Async<?>> forkLate =
          scope -> scope.fork(() -> w.log("made")).outcome().flatMap(end -> w.log(show(end)));
      w.assertCancelledAfter(
          10,
          "cancelled at 10",
          () -> Async.scoped(scope -> Async.never().ensuring(() -> forkLate.apply(scope))));
      w.assertLog("cancelled at 10");
    }
  }

  /** Rule 13: a sibling that is stopped with it is not a failure for it to handle. */
  @ParityTest
  void cancellingTheScopeRunsNoHandlerOfAChildOrBodyThatAwaitsASibling() {
    forEach(
        List.of("earlier child", "later child", "body"),
        (w, waiter) -> {
          var sibling = new Completer<Running<String>>();
          Async<Void> waiting = Async.flatten(sibling).unit().catchAll(e -> w.log("caught"));
          w.assertCancelledAfter(
              10,
              "cancelled at 10",
              () ->
                  Async.scoped(
                      scope -> {
                        scope.fork(() -> Async.when(waiter.equals("earlier child"), () -> waiting));
                        sibling.succeed(scope.fork(() -> after(100, "a")));
                        scope.fork(() -> Async.when(waiter.equals("later child"), () -> waiting));
                        return Async.when(waiter.equals("body"), () -> waiting);
                      }));
          w.assertLog();
        });
  }
}
