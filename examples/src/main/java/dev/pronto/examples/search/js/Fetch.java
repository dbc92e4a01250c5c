package dev.pronto.examples.search.js;

import dev.pronto.Async;
import dev.pronto.examples.search.Http;
import dev.pronto.js.AbortSignal;
import dev.pronto.js.JsAsync;
import dev.pronto.js.JsException;
import java.io.IOException;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.core.JSPromise;

/** HTTP on {@code fetch}. */
final class Fetch implements Http {
  private interface JsReply extends JSObject {
    @JSProperty
    int getStatus();

    @JSProperty
    String getBody();
  }

  @Override
  public Async<Reply> get(String url) {
    return send("GET", url);
  }

  // region: search-fetch
  static Async<Reply> send(String method, String url) {
    return JsAsync.<JsReply>fromAbortable(signal -> fetch(method, url, signal))
        .map(reply -> new Reply(reply.getStatus(), reply.getBody()))
        .catching(JsException.class, e -> Async.fail(new IOException("Cannot reach " + url, e)));
  }

  // One promise covers the body too, so that the signal can abort all of the exchange.
  @JSBody(
      params = {"method", "url", "signal"},
      script =
          """
          return fetch(url, {method: method, signal: signal}).then(response =>
              response.text().then(body => { return {status: response.status, body: body}; }));
          """)
  private static native JSPromise<JsReply> fetch(String method, String url, AbortSignal signal);
  // endregion
}
