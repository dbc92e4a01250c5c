package dev.pronto.benchmarks.breadth;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static dev.pronto.benchmarks.breadth.Row.sized;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Futures;
import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Each;
import dev.pronto.Outcome;
import dev.pronto.Tasks;
import dev.pronto.benchmarks.Peers;
import dev.pronto.benchmarks.Value;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The operators that take any number of inputs. */
final class SizedOperators {
  private static final Value ZERO = new Value(0);
  private static final int LIMIT = 8;

  private SizedOperators() {}

  static List<Row> all() {
    return Stream.of(chains(), gathers(), races(), traversals(), folds(), handOffs())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> chains() {
    return List.of(
        sized("chain of maps", Value::mixAll)
            .pronto(in -> fold(in, in.async(ZERO), (sum, v) -> sum.map(s -> s.mix(v))))
            .future(in -> fold(in, in.future(ZERO), (sum, v) -> sum.thenApply(s -> s.mix(v)))),
        sized("chain of flatMaps", Value::mixAll)
            .pronto(
                in -> fold(in, in.async(ZERO), (sum, v) -> sum.flatMap(s -> in.async(s.mix(v)))))
            .future(SizedOperators::mixInTurn),
        sized("chain of zipWiths", Value::mixAll)
            .pronto(
                in -> fold(in, in.async(ZERO), (sum, v) -> sum.zipWith(in.async(v), Value::mix)))
            .future(
                in ->
                    fold(
                        in,
                        in.future(ZERO),
                        (sum, v) -> sum.thenCombine(in.future(v), Value::mix))),
        sized("iterate", items -> new Value(items.size()))
            .pronto(
                in ->
                    Async.iterate(ZERO, v -> v.n() < in.size, v -> in.async(new Value(v.n() + 1))))
            .future(
                in ->
                    fold(
                        in,
                        completedFuture(ZERO),
                        (last, item) -> last.thenCompose(v -> in.future(new Value(v.n() + 1))))),
        sized("await in a loop", Value::mixAll)
            .pronto(
                in ->
                    Async.async(
                        () -> {
                          Value sum = ZERO;
                          for (Value item : in.items) {
                            sum = in.async(sum.mix(item)).await();
                          }
                          return sum;
                        }))
            .future(SizedOperators::mixInTurn));
  }

  private static List<Row> gathers() {
    return List.of(
        sized("collectAll", items -> items)
            .pronto(in -> Async.collectAll(in.each(in::async)))
            .future(in -> Peers.allAsList(in.each(in::future)))
            .guava(in -> Futures.allAsList(in.each(in::listenable)))
            .reactor(in -> Mono.zip(in.each(in::mono), Arrays::asList))
            .vertx(in -> Future.all(in.each(in::vertx)).map(all -> all.list())),
        sized("one value with many consumers", items -> items)
            .pronto(
                in -> {
                  Async<Value> shared = in.async(ZERO).map(v -> v.step(1));
                  return Async.collectAll(in.each(shared::as));
                })
            .future(
                in -> {
                  CompletableFuture<Value> shared = in.future(ZERO).thenApply(v -> v.step(1));
                  return Peers.allAsList(in.each(item -> shared.thenApply(v -> item)));
                }),
        sized("cancel a chain that is shared at every step", items -> ZERO)
            .pronto(
                in -> {
                  var lastFirst = new ArrayDeque<Async<Value>>(List.of(Async.never()));
                  in.items.forEach(item -> lastFirst.push(lastFirst.element().as(item)));
                  return Async.firstOf(
                      List.of(Async.collectAll(lastFirst).as(ZERO), in.async(ZERO)));
                }),
        sized("Each.mapPar", items -> items)
            .pronto(in -> Each.mapPar(in.items, LIMIT, in::async))
            .reactor(
                in -> Flux.fromIterable(in.items).flatMapSequential(in::mono, LIMIT).collectList()),
        sized("Tasks.joinAll", items -> items.stream().map(Outcome.Succeeded::new).toList())
            .pronto(in -> Tasks.joinAll(in.each(in::running)))
            .future(
                in ->
                    Peers.allAsList(
                        in.each(
                            item ->
                                in.future(item).handle((v, cause) -> new Outcome.Succeeded<>(v))))),
        sized("scoped, Scope.fork", items -> ZERO)
            .pronto(
                in ->
                    Async.scoped(
                        scope -> {
                          for (Value item : in.items) {
                            scope.fork(() -> in.async(item));
                          }
                          return Async.succeed(ZERO);
                        }))
            .future(in -> CompletableFuture.allOf(array(in)).thenApply(done -> ZERO)),
        sized("selector", List::size)
            .pronto(
                in -> {
                  AsyncSelector<Value> selector = Async.selector(in.each(in::async));
                  return Async.iterate(
                      0, taken -> taken < in.size, taken -> selector.select().as(taken + 1));
                })
            .guava(
                in ->
                    Futures.whenAllSucceed(Futures.inCompletionOrder(in.each(in::listenable)))
                        .call(() -> in.size, directExecutor())));
  }

  private static List<Row> races() {
    return List.of(
        sized("firstOf", items -> ZERO)
            .pronto(in -> Async.firstOf(in.each(in::async)))
            .future(SizedOperators::anyOf)
            .reactor(in -> Mono.firstWithSignal(in.each(in::mono))),
        sized("firstSuccessOf", items -> ZERO)
            .pronto(in -> Async.firstSuccessOf(in.each(in::async)))
            .future(SizedOperators::anyOf)
            .reactor(in -> Mono.firstWithValue(in.each(in::mono)))
            .vertx(in -> Future.any(in.each(in::vertx)).map(any -> any.resultAt(0))),
        sized("Tasks.race", items -> 0)
            .pronto(in -> Tasks.race(in.each(in::running)))
            .future(in -> anyOf(in).thenApply(first -> ((Value) first).n())),
        sized("Tasks.any", items -> 0)
            .pronto(in -> Tasks.any(in.each(in::running)).map(first -> first.orElseThrow()))
            .future(in -> anyOf(in).thenApply(first -> ((Value) first).n())),
        sized("Tasks.raceFirst", items -> new Outcome.Succeeded<>(ZERO))
            .pronto(in -> Tasks.raceFirst(in.each(in::running)))
            .reactor(in -> Mono.firstWithSignal(in.each(in::mono)).map(Outcome.Succeeded::new)),
        sized("Tasks.anyFirst", items -> ZERO)
            .pronto(in -> Tasks.anyFirst(in.each(in::running)))
            .reactor(in -> Mono.firstWithValue(in.each(in::mono))));
  }

  private static List<Row> traversals() {
    return List.of(
        sized("Each.map", items -> items)
            .pronto(in -> Each.map(in.items, in::async))
            .reactor(in -> Flux.fromIterable(in.items).concatMap(in::mono).collectList()),
        sized("Each.forEach", items -> ZERO)
            .pronto(in -> Each.forEach(in.items, in::async).as(ZERO))
            .future(
                in ->
                    fold(
                            in,
                            completedFuture(ZERO),
                            (last, v) -> last.thenCompose(x -> in.future(v)))
                        .thenApply(x -> ZERO))
            .reactor(in -> Flux.fromIterable(in.items).concatMap(in::mono).then(Mono.just(ZERO))),
        sized("Each.flatMap", items -> items)
            .pronto(in -> Each.flatMap(in.items, v -> in.async(List.of(v))))
            .reactor(
                in ->
                    Flux.fromIterable(in.items)
                        .concatMap(v -> in.mono(List.of(v)))
                        .flatMapIterable(list -> list)
                        .collectList()),
        sized("Each.filter", items -> items.stream().filter(v -> v.n() % 2 == 0).toList())
            .pronto(in -> Each.filter(in.items, v -> in.async(v.n() % 2 == 0)))
            .reactor(in -> where(in, v -> v.n() % 2 == 0).collectList()),
        sized("Each.find", items -> Optional.of(items.get(items.size() - 1)))
            .pronto(in -> Each.find(in.items, v -> in.async(v.n() == in.size - 1)))
            .reactor(in -> where(in, v -> v.n() == in.size - 1).next().map(Optional::of)),
        sized("Each.exists", items -> false)
            .pronto(in -> Each.exists(in.items, v -> in.async(v.n() < 0)))
            .reactor(
                in ->
                    Flux.fromIterable(in.items)
                        .concatMap(v -> in.mono(v.n() < 0))
                        .any(passed -> passed)),
        sized("Each.forall", items -> true)
            .pronto(in -> Each.forall(in.items, v -> in.async(v.n() >= 0)))
            .reactor(
                in ->
                    Flux.fromIterable(in.items)
                        .concatMap(v -> in.mono(v.n() >= 0))
                        .all(passed -> passed)),
        sized("Each.takeWhile", items -> items)
            .pronto(in -> Each.takeWhile(in.items, v -> in.async(v.n() >= 0)))
            .reactor(in -> where(in, v -> v.n() >= 0).collectList()),
        sized("Each.dropWhile", items -> List.of())
            .pronto(in -> Each.dropWhile(in.items, v -> in.async(v.n() >= 0)))
            .reactor(in -> where(in, v -> v.n() < 0).collectList()));
  }

  private static List<Row> folds() {
    return List.of(
        sized("Each.foldLeft", Value::mixAll)
            .pronto(in -> Each.foldLeft(in.items, ZERO, (sum, v) -> in.async(sum.mix(v))))
            .future(SizedOperators::mixInTurn),
        sized("Each.foldRight", items -> items.stream().mapToLong(Value::n).sum())
            .pronto(in -> Each.foldRight(in.items, 0L, (v, sum) -> in.async(sum + v.n())))
            .future(
                in ->
                    fold(
                        in,
                        completedFuture(0L),
                        (sum, v) -> sum.thenCompose(s -> in.future(s + v.n())))),
        sized("Each.reduce", items -> items.stream().reduce(Value::mix).orElseThrow())
            .pronto(in -> Each.reduce(in.items, (sum, v) -> in.async(sum.mix(v))))
            .future(
                in ->
                    fold(
                        in,
                        completedFuture(ZERO),
                        (sum, v) -> v.n() == 0 ? sum : sum.thenCompose(s -> in.future(s.mix(v))))));
  }

  private static List<Row> handOffs() {
    return List.of(
        sized("AsyncSemaphore.withPermit", items -> items)
            .pronto(
                in -> {
                  AsyncSemaphore permits = new AsyncSemaphore(LIMIT);
                  return Async.collectAll(in.each(v -> permits.withPermit(() -> in.async(v))));
                })
            .reactor(
                in -> Flux.fromIterable(in.items).flatMapSequential(in::mono, LIMIT).collectList()),
        sized("Channel.send, Channel.receive", items -> items)
            .pronto(
                in -> {
                  Channel<Value> channel = Channel.bounded(LIMIT);
                  return Each.forEach(in.items, v -> in.async(v).flatMap(channel::send))
                      .zipWith(Each.map(in.items, v -> channel.receive()), (sent, all) -> all);
                }));
  }

  private static <T> T fold(Inputs in, T first, BiFunction<T, Value, T> next) {
    T last = first;
    for (Value item : in.items) {
      last = next.apply(last, item);
    }
    return last;
  }

  private static CompletableFuture<Value> mixInTurn(Inputs in) {
    return fold(in, completedFuture(ZERO), (sum, v) -> sum.thenCompose(s -> in.future(s.mix(v))));
  }

  private static CompletableFuture<?>[] array(Inputs in) {
    return in.each(in::future).toArray(new CompletableFuture<?>[0]);
  }

  private static CompletableFuture<Object> anyOf(Inputs in) {
    return CompletableFuture.anyOf(array(in));
  }

  /** Filters by a test that is answered asynchronously, one item at a time. */
  private static Flux<Value> where(Inputs in, Predicate<Value> test) {
    return Flux.fromIterable(in.items).filterWhen(v -> in.mono(test.test(v)));
  }
}
