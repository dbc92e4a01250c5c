package dev.pronto.benchmarks.js;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pollable;
import dev.pronto.benchmarks.Steps;
import dev.pronto.benchmarks.Value;
import dev.pronto.function.Fn;
import dev.pronto.js.JsAsync;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSPromise;

/**
 * Pronto's side of the JavaScript benchmarks; {@code native.mjs} is the other. Each export does its
 * workload {@code times} over, awaiting each result before the next, and gives the last answer.
 */
public final class JsWorkloads {
  private static final int SIZE = 1000;
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private JsWorkloads() {}

  @JSExport
  public static JSPromise<JSNumber> ready10(int times) {
    return repeat(times, v -> Steps.ten(Async.succeed(v)));
  }

  @JSExport
  public static JSPromise<JSNumber> await10(int times) {
    return repeat(
        times,
        first ->
            Async.async(
                () -> {
                  Value v = first;
                  v = Async.succeed(v.step(1)).await();
                  v = Async.succeed(v.step(2)).await();
                  v = Async.succeed(v.step(3)).await();
                  v = Async.succeed(v.step(4)).await();
                  v = Async.succeed(v.step(5)).await();
                  v = Async.succeed(v.step(6)).await();
                  v = Async.succeed(v.step(7)).await();
                  v = Async.succeed(v.step(8)).await();
                  v = Async.succeed(v.step(9)).await();
                  return Async.succeed(v.step(10)).await();
                }));
  }

  @JSExport
  public static JSPromise<JSNumber> pending1(int times) {
    return repeat(
        times,
        first -> {
          Completer<Value> promise = new Completer<>();
          Async<Value> result = promise.map(v -> v.step(1));
          promise.succeed(first);
          return result;
        });
  }

  @JSExport
  public static JSPromise<JSNumber> pending10(int times) {
    return repeat(
        times,
        first -> {
          Completer<Value> promise = new Completer<>();
          Async<Value> result = Steps.ten(promise);
          promise.succeed(first);
          return result;
        });
  }

  @JSExport
  public static JSPromise<JSNumber> loop1000(int times) {
    return repeat(
        times,
        first ->
            Async.async(
                () -> {
                  Value sum = first;
                  for (int turn = 0; turn < SIZE; turn++) {
                    sum = sum.mix(later(new Value(turn)).await());
                  }
                  return sum;
                }));
  }

  @JSExport
  public static JSPromise<JSNumber> collect1000(int times) {
    return collect(times, Runnable::run);
  }

  @JSExport
  public static JSPromise<JSNumber> collect1000Waiting(int times) {
    return collect(times, JsWorkloads::soon);
  }

  private static JSPromise<JSNumber> collect(int times, Consumer<Runnable> when) {
    return repeat(
        times,
        first -> {
          List<Completer<Value>> promises = new ArrayList<>(SIZE);
          for (int i = 0; i < SIZE; i++) {
            promises.add(new Completer<>());
          }
          Async<Value> result = Async.<Value>collectAll(promises).map(Value::mixAll);
          when.accept(
              () -> {
                for (int i = 0; i < SIZE; i++) {
                  promises.get(i).succeed(first.step(i));
                }
              });
          return result;
        });
  }

  @JSExport
  public static JSPromise<JSNumber> timeout(int times) {
    return repeat(times, v -> later(v.step(1)).timeout(LIMIT));
  }

  @JSExport
  public static JSPromise<JSNumber> spawn1000(int times) {
    return repeat(
        times,
        first -> {
          List<Async<Value>> tasks = new ArrayList<>(SIZE);
          for (int i = 0; i < SIZE; i++) {
            int k = i;
            tasks.add(Async.<Value>defer(() -> Async.succeed(first.step(k))).start());
          }
          return Async.<Value>collectAll(tasks).map(Value::mixAll);
        });
  }

  @JSExport
  public static JSPromise<JSNumber> fromPromise(int times) {
    return repeat(
        times,
        v ->
            JsAsync.<JSNumber>fromPromise(JSPromise.resolve(JSNumber.valueOf(v.n())))
                .map(n -> new Value(n.intValue()).step(1)));
  }

  @JSExport
  public static JSPromise<JSNumber> toPromise(int times) {
    return repeat(
        times,
        v ->
            JsAsync.<JSNumber>fromPromise(export(later(v)))
                .map(n -> new Value(n.intValue()).step(1)));
  }

  @JSExport
  public static JSPromise<JSNumber> selfWaking(int times) {
    return export(
        new Pollable<Value>() {
          private int left = times;
          private Value value = new Value(7);

          @Override
          public Async<Value> poll(Runnable onComplete) {
            if (left-- == 0) {
              return Async.succeed(value);
            }
            value = value.step(1);
            onComplete.run();
            return this;
          }
        });
  }

  private static JSPromise<JSNumber> repeat(int times, Fn<Value, Async<Value>> workload) {
    return export(
        Async.async(
            () -> {
              Value value = new Value(7);
              for (int i = 0; i < times; i++) {
                value = workload.apply(value).await();
              }
              return value;
            }));
  }

  private static JSPromise<JSNumber> export(Async<Value> result) {
    return JsAsync.toPromise(result.map(value -> JSNumber.valueOf(value.n())));
  }

  /** A promise that a microtask completes, so after the wait for it has begun. */
  private static Async<Value> later(Value value) {
    Completer<Value> promise = new Completer<>();
    soon(() -> promise.succeed(value));
    return promise;
  }

  // Not a functor: TeaVM takes longer to make one than a native wait takes.
  @JSBody(
      params = "task",
      script =
          "Promise.resolve().then(() => javaMethods.get("
              + "'dev.pronto.benchmarks.js.JsWorkloads.run(Ljava/lang/Runnable;)V').invoke(task));")
  private static native void soon(Runnable task);

  static void run(Runnable task) {
    task.run();
  }
}
