package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Pollable;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.function.Fn2;
import dev.pronto.harness.ParityTest;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;

/** Rule 3: what a function throws, or a null it returns, fails the result. */
class ThrowingFunctionTest {
  /** A place that takes a function; it calls {@code body} once {@code input} has succeeded. */
  private record Site(String name, Fn2<Async<String>, Callable<Async<String>>, Async<?>> use) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Integer> TWO = List.of(1, 2);

  private static final List<Site> RETURNING_AN_ASYNC =
      List.of(
          new Site("flatMap", (input, body) -> input.flatMap(v -> body.call())),
          new Site("flatten", (input, body) -> Async.flatten(input.map(v -> body.call()))),
          new Site("tap", (input, body) -> input.tap(v -> body.call())),
          new Site("catchAll", (input, body) -> failed(input).catchAll(e -> body.call())),
          new Site(
              "catching", (input, body) -> failed(input).catching(Boom.class, e -> body.call())),
          new Site("orElse", (input, body) -> failed(input).orElse(body)),
          new Site("defer", (input, body) -> input.andThen(Async.defer(body))),
          new Site("when", (input, body) -> input.andThen(Async.when(true, body))),
          new Site("unless", (input, body) -> input.andThen(Async.unless(false, body))),
          new Site("use", (input, body) -> Async.using(input, r -> body.call(), r -> Async.done())),
          new Site(
              "release", (input, body) -> Async.using(input, Async::succeed, r -> body.call())),
          new Site("scoped", (input, body) -> input.andThen(Async.scoped(scope -> body.call()))),
          new Site("fork", (input, body) -> input.andThen(Async.scoped(scope -> scope.fork(body)))),
          new Site(
              "retry", (input, body) -> input.andThen(Async.retry(RetryPolicy.attempts(2), body))),
          new Site(
              "iterate",
              (input, body) ->
                  Async.iterate("", s -> true, s -> s.isEmpty() ? input : body.call())),
          new Site("Each.map", (input, body) -> Each.map(TWO, i -> i == 1 ? input : body.call())),
          new Site(
              "Each.forEach",
              (input, body) -> Each.forEach(TWO, i -> i == 1 ? input : body.call())),
          new Site(
              "Each.foldLeft",
              (input, body) -> Each.foldLeft(TWO, "", (sum, i) -> i == 1 ? input : body.call())),
          new Site(
              "Each.mapPar",
              (input, body) -> Each.mapPar(TWO, 1, i -> i == 1 ? input : body.call())),
          new Site("poll", (input, body) -> input.andThen(polling(body))));

  @SuppressWarnings("pronto") // The body throws, so it returns no Async.
  private static final List<Site> RETURNING_ANYTHING_ELSE =
      List.of(
          new Site("attempt", (input, body) -> input.andThen(Async.attempt(body))),
          new Site("run", (input, body) -> input.andThen(Async.run(body::call))),
          new Site("promise", (input, body) -> input.andThen(Async.promise(c -> body.call()))),
          new Site("start", (input, body) -> input.andThen(Async.start(body))),
          new Site("map", (input, body) -> input.map(v -> body.call())),
          new Site("zipWith", (input, body) -> input.zipWith(input, (a, b) -> body.call())),
          new Site("onSuccess", (input, body) -> input.foldCause(e -> "caught", v -> body.call())),
          new Site("onFailure", (input, body) -> failed(input).foldCause(e -> body.call(), v -> v)),
          new Site(
              "mapError", (input, body) -> failed(input).mapError(e -> new Boom("" + body.call()))),
          new Site(
              "goOn",
              (input, body) ->
                  Async.iterate("", s -> s.isEmpty() || body.call().isSettled(), s -> input)),
          new Site(
              "RetryPolicy.when",
              (input, body) ->
                  Async.retry(
                      RetryPolicy.attempts(2).when(e -> body.call().isSettled()),
                      () -> failed(input))));

  @ParityTest
  void aThrowFailsTheResultWithThatVeryThrowable() {
    for (Source source : Source.ALL) {
      for (List<Site> sites : List.of(RETURNING_AN_ASYNC, RETURNING_ANYTHING_ELSE)) {
        forEach(
            sites,
            (w, site) -> {
              var checked = new Boom("checked");
              assertSame(checked, failureOf(w, site, source, () -> throwing(checked)));
              var error = new LinkageError("error");
              assertSame(error, failureOf(w, site, source, () -> throwing(error)));
            });
      }
    }
  }

  @ParityTest
  void aNullWhereAnAsyncIsDueFailsTheResult() {
    for (Source source : Source.ALL) {
      forEach(
          RETURNING_AN_ASYNC,
          (w, site) ->
              assertInstanceOf(NullPointerException.class, failureOf(w, site, source, () -> null)));
    }
  }

  @ParityTest
  void aNullFromMapErrorFailsTheResult() {
    forEach(
        Source.ALL,
        (w, source) ->
            assertThrows(
                NullPointerException.class,
                () -> w.clock.run(() -> source.of(w, Boom.fail("boom")).mapError(e -> null))));
  }

  @ParityTest
  void oneThrowingFunctionRecoversAlikeOnASettledAndAPendingSource() {
    try (var w = new World()) {
      UnaryOperator<Async<String>> recovering =
          input -> input.<String>map(Boom::raise).catchAll(e -> Async.succeed("recovered"));
      var pending = new Completer<String>();
      Running<String> run = w.start(() -> recovering.apply(pending));
      assertTrue(pending.succeed("a"));
      w.assertEnds("recovered at 0", run);
      assertEquals("recovered", recovering.apply(Async.succeed("a")).block());
    }
  }

  @ParityTest
  void aStackOverflowInAStepFailsTheRunAfterItsCleanup() {
    try (var w = new World()) {
      w.assertRuns(
          "overflowed at 15",
          () ->
              after(10, 0)
                  .map(ThrowingFunctionTest::recurse)
                  .zip(w.job("sibling", 100))
                  .ensuring(() -> w.log("cleaned"))
                  .foldCause(e -> "overflowed", v -> "returned"));
      w.assertLog("sibling stopped at 15", "cleaned at 15");
    }
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + recurse(depth + 2);
  }

  private static Throwable failureOf(
      World w, Site site, Source source, Callable<Async<String>> body) {
    // The outer either() is not reached if the operator throws at its call.
    Async<Throwable> failure =
        Async.defer(
            () ->
                site.use
                    .apply(source.of(w, Async.succeed("a")), body)
                    .foldCause(e -> e, v -> null));
    return w.clock.run(() -> failure);
  }

  private static Async<String> failed(Async<String> input) {
    return input.flatMap(Boom::fail);
  }

  @SuppressWarnings("pronto:nested") // A poll returns the inner value.
  private static Async<String> polling(Callable<Async<String>> body) {
    return new Pollable<>() {
      @Override
      public Async<String> poll(Runnable onComplete) {
        return Async.attempt(body).block();
      }
    };
  }

  private static <T extends Throwable> Async<String> throwing(T failure) throws T {
    throw failure;
  }
}
