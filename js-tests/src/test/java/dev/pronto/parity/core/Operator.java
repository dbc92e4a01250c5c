package dev.pronto.parity.core;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Each;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Pair;
import dev.pronto.Quad;
import dev.pronto.RetryPolicy;
import dev.pronto.Selected;
import dev.pronto.Tasks;
import dev.pronto.Triple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An operator, arranged so that it hands on its input's value or failure unchanged. Whatever must
 * hold through every operator is then one check, run over {@link #ALL}.
 */
record Operator(String name, UnaryOperator<Async<String>> wrap) {
  private static final List<Integer> ONE = List.of(1);
  private static final Duration HOUR = Duration.ofHours(1);

  /** Those that drive their input as part of the run that drives them, with no wait before it. */
  static final List<Operator> DIRECT =
      List.of(
          new Operator("widen", a -> Async.widen(a)),
          new Operator("map", a -> a.map(v -> v)),
          new Operator("flatMap", a -> a.flatMap(Async::succeed)),
          new Operator("flatMap's result", a -> Async.done().flatMap(v -> a)),
          new Operator("flatten", a -> Async.flatten(Async.succeed(a))),
          new Operator("tap", a -> a.tap(v -> Async.done())),
          new Operator("andThen", a -> Async.done().andThen(a)),
          new Operator("andAlso", a -> a.andAlso(Async.done())),
          new Operator("catchAll", a -> a.catchAll(Async::fail)),
          new Operator("catchAll's result", a -> Boom.<String>fail("x").catchAll(e -> a)),
          new Operator("catching", a -> a.catching(Error.class, e -> Async.succeed("caught"))),
          new Operator("mapError", a -> a.mapError(e -> e)),
          new Operator("orElse", a -> Boom.<String>fail("x").orElse(() -> a)),
          new Operator("foldCause", a -> Async.flatten(a.foldCause(Async::fail, Async::succeed))),
          new Operator("either", a -> a.either().flatMap(Operator::fromEither)),
          new Operator("ensuring", a -> a.ensuring(Async::done)),
          new Operator("ensuring a wait", a -> a.ensuring(Async::yieldNow)),
          new Operator("onCancel", a -> a.onCancel(Async::done)),
          new Operator("using", a -> Async.using(Async.done(), r -> a, r -> Async.done())),
          new Operator("await", a -> Async.async(() -> a.await())),
          new Operator("zip, first", a -> a.zip(Async.done()).map(Pair::first)),
          new Operator("zip, second", a -> Async.done().zip(a).map(Pair::second)),
          new Operator("zipWith", a -> a.zipWith(Async.done(), (v, none) -> v)),
          new Operator("zip 3", a -> Async.zip(Async.done(), a, Async.done()).map(Triple::second)),
          new Operator(
              "zip 4",
              a -> Async.zip(Async.done(), Async.done(), Async.done(), a).map(Quad::fourth)),
          new Operator("collectAll", a -> Async.collectAll(List.of(a)).map(all -> all.get(0))),
          new Operator(
              "select",
              a -> Async.select(Async.<Throwable>never(), a).flatMap(Operator::fromEither)),
          new Operator("firstOf", a -> Async.firstOf(List.of(a, Async.<String>never()))),
          new Operator("firstSuccessOf", a -> Async.firstSuccessOf(List.of(a))),
          new Operator("timeout", a -> a.timeout(HOUR)),
          new Operator("retry", a -> Async.retry(RetryPolicy.attempts(1), () -> a)),
          new Operator("iterate", a -> Async.iterate("first", "first"::equals, s -> a)),
          new Operator("Each.map", a -> Each.map(ONE, i -> a).map(all -> all.get(0))),
          new Operator("Each.foldLeft", a -> Each.foldLeft(ONE, "", (sum, i) -> a)),
          new Operator("Each.mapPar", a -> Each.mapPar(ONE, 2, i -> a).map(all -> all.get(0))));

  /** Those that reach their input only after a wait of their own, or in another run. */
  static final List<Operator> INDIRECT =
      List.of(
          new Operator("defer", a -> Async.defer(() -> a)),
          new Operator("after a yield", a -> Async.yieldNow().andThen(a)),
          new Operator("zip with a wait", a -> a.zipWith(Async.yieldNow(), (v, none) -> v)),
          new Operator("a poll's replacement", Operator::asReplacement),
          new Operator("scope body", a -> Async.scoped(scope -> a)),
          new Operator("scope child", a -> Async.scoped(scope -> scope.fork(() -> a))),
          new Operator(
              "raceFirst", a -> Tasks.raceFirst(List.of(a.start())).flatMap(Operator::fromOutcome)),
          new Operator("anyFirst", a -> Tasks.anyFirst(List.of(a.start()))),
          new Operator("selector", Operator::throughSelector));

  static final List<Operator> ALL = Stream.concat(DIRECT.stream(), INDIRECT.stream()).toList();

  /** Each operator of the list applied to the result of each. */
  static List<Operator> pairs(List<Operator> operators) {
    List<Operator> pairs = new ArrayList<>();
    for (Operator inner : operators) {
      for (Operator outer : operators) {
        pairs.add(new Operator(inner + " inside " + outer, a -> outer.on(inner.on(a))));
      }
    }
    return pairs;
  }

  Async<String> on(Async<String> input) {
    return wrap.apply(input);
  }

  @Override
  public String toString() {
    return name;
  }

  private static Async<String> fromEither(Either<Throwable, String> either) {
    return either instanceof Either.Right<Throwable, String> right
        ? Async.succeed(right.value())
        : Async.fail(((Either.Left<Throwable, String>) either).value());
  }

  private static Async<String> fromOutcome(Outcome<String> outcome) {
    if (outcome instanceof Outcome.Succeeded<String> succeeded) {
      return Async.succeed(succeeded.value());
    }
    return Async.fail(
        outcome instanceof Outcome.Failed<String> failed
            ? failed.cause()
            : new CancellationException());
  }

  private static Async<String> asReplacement(Async<String> input) {
    var leaf = new Leaf<String>();
    leaf.complete(input);
    return leaf;
  }

  private static Async<String> throughSelector(Async<String> input) {
    AsyncSelector<String> selector = Async.selector(List.of(input));
    return selector.select().map(Selected::value).ensuring(selector::shutdown);
  }
}
