package dev.pronto.parity;

import dev.pronto.Async;
import dev.pronto.js.AbortSignal;
import dev.pronto.js.JsAsync;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSPromise;

/** The JavaScript side of the promise tests. */
final class JsValues {
  private JsValues() {}

  /** How a promise ended, as JavaScript saw it. */
  interface Ending extends JSObject {
    @JSProperty
    String getStatus();

    @JSProperty
    JSObject getValue();

    @JSProperty
    JSObject getReason();
  }

  /** A promise that is settled by hand, and counts the callbacks put on it. */
  interface Deferred extends JSObject {
    @JSProperty
    JSPromise<JSObject> getPromise();

    @JSProperty
    int getCallbacks();

    void resolve(JSObject value);

    void reject(JSObject reason);
  }

  /** An AbortController that counts the listeners put on its signal, and those still there. */
  interface Controller extends JSObject {
    @JSProperty
    AbortSignal getSignal();

    @JSProperty
    int getAdded();

    @JSProperty
    int getListening();

    void abort();

    void abort(JSObject reason);
  }

  static Async<Ending> endingOf(JSPromise<?> promise) {
    return JsAsync.fromPromise(settled(promise));
  }

  @JSBody(params = "promise", script = "return Promise.allSettled([promise]).then(all => all[0]);")
  private static native JSPromise<Ending> settled(JSPromise<?> promise);

  @JSBody(
      script =
          """
          return [new TypeError('error'), Object.freeze(new Error('frozen')), 'text', '', 0, NaN,
              false, undefined, null, Symbol('symbol'), BigInt(1), {code: 7}, Object.create(null),
              () => 1, new DOMException('dom', 'AbortError'), Promise.resolve(1),
              {toString: () => { throw 'unprintable'; }}];
          """)
  static native JSArray<JSObject> reasons();

  @JSBody(
      script =
          """
          const parts = {callbacks: 0};
          parts.promise = new Promise((resolve, reject) => {
            parts.resolve = resolve;
            parts.reject = reject;
          });
          parts.promise.then = function (onValue, onReason) {
            parts.callbacks++;
            return Promise.prototype.then.call(this, onValue, onReason);
          };
          return parts;
          """)
  static native Deferred deferred();

  @JSBody(
      script =
          """
          const controller = new AbortController();
          const listeners = new Set();
          controller.added = 0;
          controller.listening = 0;
          controller.signal.addEventListener = function (type, listener) {
            controller.added++;
            controller.listening = listeners.add(listener).size;
            EventTarget.prototype.addEventListener.call(this, type, listener);
          };
          controller.signal.removeEventListener = function (type, listener) {
            listeners.delete(listener);
            controller.listening = listeners.size;
            EventTarget.prototype.removeEventListener.call(this, type, listener);
          };
          return controller;
          """)
  static native Controller controller();

  @JSBody(params = "reason", script = "return Promise.reject(reason);")
  static native JSPromise<JSObject> rejected(JSObject reason);

  @JSBody(params = "value", script = "return {then: resolve => { resolve(value); }};")
  static native JSPromise<JSObject> thenable(JSObject value);

  @JSBody(params = "value", script = "throw value;")
  static native JSPromise<JSObject> raise(JSObject value);

  @JSBody(
      params = {"a", "b"},
      script = "return Object.is(a, b);")
  static native boolean same(JSObject a, JSObject b);

  @JSBody(
      params = "error",
      script = "return error instanceof Error ? error.name + ': ' + error.message : 'no Error';")
  static native String describeError(JSObject error);
}
