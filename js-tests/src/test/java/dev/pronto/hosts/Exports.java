package dev.pronto.hosts;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.js.AbortSignal;
import dev.pronto.js.JsAsync;
import dev.pronto.js.JsException;
import java.time.Duration;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.dom.events.EventTarget;

/** A library as a user would export it. {@code scenarios.mjs} calls it. */
public final class Exports {
  private Exports() {}

  @JSFunctor
  public interface Callback extends JSObject {
    void call(String note);
  }

  // region: js-interop-export
  @JSExport
  public static JSPromise<JSString> download(String url, AbortSignal signal) {
    return JsAsync.toPromise(signal, () -> text(url).map(JSString::valueOf));
  }

  // endregion

  // region: js-interop-fetch
  static Async<String> text(String url) {
    return JsAsync.fromAbortable(signal -> fetchText(url, signal)).map(JSString::stringValue);
  }

  @JSBody(
      params = {"url", "signal"},
      script = "return fetch(url, {signal: signal}).then(response => response.text());")
  static native JSPromise<JSString> fetchText(String url, AbortSignal signal);

  // endregion

  @JSExport
  public static JSPromise<JSObject> relay(JSPromise<JSObject> promise) {
    return JsAsync.toPromise(Async.async(() -> JsAsync.fromPromise(promise).await()));
  }

  @JSExport
  public static JSPromise<JSObject> callInAStep(Callback step, Callback cleanup) {
    return JsAsync.toPromise(
        Async.<JSObject>async(
            () -> {
              try {
                Async.yieldNow().await();
                step.call("step");
                return null;
              } finally {
                cleanup.call("finally");
              }
            }));
  }

  /** Takes enough steps to need each way in which the scheduler yields to its host. */
  @JSExport
  public static JSPromise<JSNumber> countSlowly(int limit) {
    return JsAsync.toPromise(
        Async.async(
            () -> {
              int count = 0;
              while (count < limit) {
                Async.yieldNow().await();
                count++;
              }
              Async.sleep(Duration.ofMillis(1)).timeout(Duration.ofHours(1)).await();
              return JSNumber.valueOf(count);
            }));
  }

  @JSExport
  public static void answerEvents(EventTarget target, Callback answer) {
    target.addEventListener(
        "click",
        event ->
            Async.async(
                    () -> {
                      answer.call("before");
                      Async.sleep(Duration.ofMillis(1)).await();
                      answer.call("after");
                      return true;
                    })
                .startAndForget());
  }

  /** The second promise rejects while nothing is waiting for it yet. */
  @JSExport
  public static JSPromise<JSObject> awaitInTurn(JSPromise<JSObject> slow, JSPromise<JSObject> bad) {
    return JsAsync.toPromise(
        Async.<JSObject>async(
            () -> {
              Running<JSObject> first = JsAsync.fromPromise(slow).start();
              Running<JSObject> second = JsAsync.fromPromise(bad).start();
              first.await();
              try {
                return second.await();
              } catch (JsException caught) {
                return caught.reason();
              }
            }));
  }
}
