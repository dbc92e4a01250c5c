package dev.pronto.benchmarks.breadth;

import com.google.common.util.concurrent.ListenableFuture;
import dev.pronto.Async;
import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Value;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One operator or scenario: its answer by plain code, and how each library gets that answer. */
final class Row {
  /** Does the work once, and gives the answer. */
  interface Call {
    @Nullable Object with(Inputs inputs) throws Exception;
  }

  /** Which inputs a row is timed with. */
  enum Shape {
    /** It makes its own. */
    SCENARIO,
    /** Settled and pending. */
    SINGLE,
    /** Settled and pending, at each size. */
    SIZED
  }

  final String name;
  final Shape shape;
  final Function<List<Value>, Object> answer;
  final Map<String, Call> calls = new LinkedHashMap<>();

  private Row(String name, Shape shape, Function<List<Value>, Object> answer) {
    this.name = name;
    this.shape = shape;
    this.answer = answer;
  }

  static Row scenario(String name, Object answer) {
    return new Row(name, Shape.SCENARIO, items -> answer);
  }

  static Row single(String name, Object answer) {
    return new Row(name, Shape.SINGLE, items -> answer);
  }

  static Row sized(String name, Function<List<Value>, Object> answer) {
    return new Row(name, Shape.SIZED, answer);
  }

  Row by(String library, Call call) {
    calls.put(library, call);
    return this;
  }

  Row pronto(Function<Inputs, Async<?>> make) {
    return by(Library.PRONTO.method, in -> in.read(make.apply(in)));
  }

  Row future(Function<Inputs, CompletableFuture<?>> make) {
    return by(Library.COMPLETABLE_FUTURE.method, in -> in.read(make.apply(in)));
  }

  Row reactor(Function<Inputs, Mono<?>> make) {
    return by(Library.REACTOR.method, in -> in.read(make.apply(in)));
  }

  Row mutiny(Function<Inputs, Uni<?>> make) {
    return by(Library.MUTINY.method, in -> in.read(make.apply(in)));
  }

  Row vertx(Function<Inputs, Future<?>> make) {
    return by(Library.VERTX.method, in -> in.read(make.apply(in)));
  }

  Row guava(Function<Inputs, ListenableFuture<?>> make) {
    return by(Library.GUAVA.method, in -> in.read(make.apply(in)));
  }
}
