package dev.pronto.js;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.function.Fn;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSClass;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSWeakMap;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.events.EventListener;

/**
 * Bridges between {@link Async} and JavaScript's promises and abort signals.
 *
 * <p><b>Values</b> must be {@link JSObject}s, because a Java {@code String} or {@code Integer}
 * would reach JavaScript as an opaque object. Convert with {@code map(JSString::valueOf)}, {@code
 * map(JSNumber::valueOf)} or, for no value, {@code as(JSUndefined.instance())}.
 *
 * <p><b>Failures</b> keep their identity both ways. A rejection is a {@link JsException} in Java,
 * and the same reason again on the way out. A Java exception is an {@code Error} in JavaScript, and
 * the same exception again on the way in. That error's {@code name} is {@code TimeoutError} for a
 * {@link TimedOutException} and {@code AbortError} for a {@link CancellationException}.
 */
public final class JsAsync {
  /** A promise's callbacks cannot be removed, so each promise gets one import, however many ask. */
  private static final JSWeakMap<JSObject, Async<?>> IMPORTS = new JSWeakMap<>();

  static {
    JsException.catchEveryThrow();
  }

  private JsAsync() {}

  /**
   * Borrows a promise, or any other thenable. JavaScript does not tell whether a promise has
   * settled, so its first import is pending for at least a microtask.
   *
   * <p><b>Cancellation</b> stops nothing. The waiter leaves, and the result can be waited for
   * again. Importing one long-lived promise over and over does not pile up callbacks on it.
   */
  @SuppressWarnings("unchecked") // An import has the result type of its promise.
  public static <T extends @Nullable JSObject> Async<T> fromPromise(
      JSPromise<? extends T> promise) {
    requirePromise(promise, "The argument of JsAsync.fromPromise");
    if (IMPORTS.has(promise)) {
      return (Async<T>) IMPORTS.get(promise);
    }
    Completer<T> result = new Completer<>();
    listen(promise, result);
    IMPORTS.set(promise, result);
    return result;
  }

  /**
   * Calls {@code start} now with a fresh signal, and owns the promise that it returns. If {@code
   * start} throws, the result fails.
   *
   * <p><b>Cancellation</b> aborts the signal and does not wait for the promise, whose result is
   * then ignored. Once the promise has settled the signal is never aborted, so read a response's
   * body inside {@code start} too.
   */
  public static <T extends @Nullable JSObject> Async<T> fromAbortable(
      Fn<? super AbortSignal, ? extends JSPromise<? extends T>> start) {
    requireNonNull(start, "start");
    return Async.<T>promise(
        result -> {
          AbortController controller = new AbortController();
          JSPromise<? extends T> promise = start.apply(controller.getSignal());
          requirePromise(promise, "What the function given to JsAsync.fromAbortable returned");
          listen(promise, result);
          result.whenCancelled(() -> controller.abort());
        });
  }

  /**
   * Starts {@code async}, as {@link Async#start()} does, and returns a promise of its result.
   *
   * <p><b>Cancellation.</b> The promise cannot cancel the work. If something else does, the promise
   * rejects with an {@code AbortError}.
   */
  public static <T extends @Nullable JSObject> JSPromise<T> toPromise(Async<? extends T> async) {
    return JsAsync.<T>export(requireNonNull(async, "async"), null);
  }

  /**
   * Calls {@code make} now, starts what it returns, and returns a promise of the result. If {@code
   * make} throws, the promise rejects. No listener stays on the signal once the promise settles.
   *
   * <p><b>Cancellation.</b> Aborting the signal cancels the work, and the promise rejects with the
   * signal's reason once cleanup is over. Work that finishes anyway settles the promise as usual.
   * If the signal is already aborted, {@code make} is never called.
   *
   * @param signal may be {@code null} or {@code undefined}, since callers often leave it out
   */
  public static <T extends @Nullable JSObject> JSPromise<T> toPromise(
      @Nullable AbortSignal signal, Callable<? extends Async<? extends T>> make) {
    requireNonNull(make, "make");
    AbortSignal given = signal == null || isMissing(signal) ? null : signal;
    if (given != null && !isSignal(given)) {
      throw new IllegalArgumentException(
          "JsAsync.toPromise needs an AbortSignal, or none. If you have an AbortController, pass"
              + " its signal property.");
    }
    if (given != null && given.isAborted()) {
      return rejected(given.getReason());
    }
    Async<? extends T> async;
    try {
      async = requireNonNull(make.call(), "The function given to JsAsync.toPromise returned null");
    } catch (Throwable failure) {
      return rejected(reasonFor(failure, given));
    }
    return JsAsync.<T>export(async, given);
  }

  private static <T extends @Nullable JSObject> JSPromise<T> export(
      Async<? extends T> async, @Nullable AbortSignal signal) {
    Resolvers resolvers = withResolvers();
    Running<? extends T> work = async.start();
    if (signal != null && !work.isSettled()) {
      cancelOnAbort(work, signal);
    }
    work.onSettled(
        outcome -> {
          if (outcome instanceof Outcome.Succeeded<? extends T> succeeded) {
            resolvers.resolve(succeeded.value());
          } else if (outcome instanceof Outcome.Failed<? extends T> failed) {
            resolvers.reject(reasonFor(failed.cause(), signal));
          } else {
            resolvers.reject(
                reasonFor(new CancellationException("The work was cancelled"), signal));
          }
        });
    return resolvers.getPromise();
  }

  private static void cancelOnAbort(Running<?> work, AbortSignal signal) {
    if (signal.isAborted()) { // Making the work aborted it, so the event has already fired.
      work.cancel();
      return;
    }
    EventListener<Event> listener = event -> work.cancel();
    signal.addEventListener("abort", listener);
    work.onSettled(outcome -> signal.removeEventListener("abort", listener));
  }

  private static @Nullable JSObject reasonFor(Throwable failure, @Nullable AbortSignal signal) {
    JSObject reason = JsException.toJs(failure);
    if (failure instanceof CancellationException) {
      return signal != null && signal.isAborted()
          ? signal.getReason()
          : named(reason, "AbortError");
    }
    return failure instanceof TimedOutException ? named(reason, "TimeoutError") : reason;
  }

  /** Not through a {@code JSFunctor}, which would take several times as long. */
  @JSBody(
      params = {"promise", "result"},
      script =
          """
          Promise.resolve(promise).then(
            value => javaMethods.get(
              'dev.pronto.js.JsAsync.succeed(Ldev/pronto/Completer;Lorg/teavm/jso/JSObject;)V'
            ).invoke(result, value),
            reason => javaMethods.get(
              'dev.pronto.js.JsAsync.fail(Ldev/pronto/Completer;Lorg/teavm/jso/JSObject;)V'
            ).invoke(result, reason));
          """)
  private static native <T extends @Nullable JSObject> void listen(
      JSPromise<? extends T> promise, Completer<T> result);

  static void succeed(Completer<@Nullable JSObject> result, @Nullable JSObject value) {
    result.succeed(value);
  }

  static void fail(Completer<?> result, @Nullable JSObject reason) {
    result.fail(JsException.toJava(reason));
  }

  private static void requirePromise(@Nullable JSObject promise, String what) {
    if (isMissing(promise)) {
      throw new NullPointerException(what + " is null or undefined, not a promise");
    }
  }

  @JSClass(name = "AbortController")
  private static final class AbortController implements JSObject {
    @JSProperty
    native AbortSignal getSignal();

    native void abort();
  }

  /** The shape of {@code Promise.withResolvers()}, which Node 20 lacks. */
  private interface Resolvers extends JSObject {
    @JSProperty
    <T extends @Nullable JSObject> JSPromise<T> getPromise();

    void resolve(@Nullable JSObject value);

    void reject(@Nullable JSObject reason);
  }

  @JSBody(
      script =
          """
          const parts = {};
          parts.promise = new Promise((resolve, reject) => {
            parts.resolve = resolve;
            parts.reject = reject;
          });
          return parts;
          """)
  private static native Resolvers withResolvers();

  @JSBody(params = "reason", script = "return Promise.reject(reason);")
  private static native <T extends @Nullable JSObject> JSPromise<T> rejected(
      @Nullable JSObject reason);

  @JSBody(
      params = {"error", "name"},
      script = "Reflect.set(error, 'name', name); return error;")
  private static native JSObject named(@Nullable JSObject error, String name);

  @JSBody(params = "value", script = "return value === null || value === undefined;")
  private static native boolean isMissing(@Nullable JSObject value);

  @JSBody(
      params = "value",
      script =
          "return typeof value.aborted === 'boolean'"
              + " && typeof value.addEventListener === 'function';")
  private static native boolean isSignal(JSObject value);
}
