package dev.pronto.harness;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExceptions;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;

/** The part of a parity test that runs in JavaScript. Public only for the generated entry. */
public final class JsCase {
  private static final int MAX_CAUSE_DEPTH = 4;

  /** Calls one test method. */
  public interface Body {
    /** Returns whether the method took {@code later}. */
    boolean call(Later later) throws Throwable;
  }

  private JsCase() {}

  /** Runs a test, and resolves with its verdict. */
  public static JSPromise<JSString> run(String engine, Body body) {
    Engine.setCurrent(Engine.valueOf(engine));
    var later = new Later();
    return new JSPromise<>(
        (resolve, reject) -> {
          try {
            if (body.call(later)) {
              later.start(failure -> resolve.accept(verdict(later, failure)));
            } else {
              resolve.accept(verdict(later, null));
            }
          } catch (Throwable failure) {
            resolve.accept(verdict(later, failure));
          }
        });
  }

  private static JSString verdict(Later later, @Nullable Throwable failure) {
    return JSString.valueOf(failure == null ? JsHost.PASS + later.trace() : describe(failure, 0));
  }

  private static String describe(Throwable failure, int depth) {
    var text = new StringBuilder().append(failure).append('\n');
    text.append(stackOf(JSExceptions.getJSException(failure)));
    if (depth < MAX_CAUSE_DEPTH) {
      for (Throwable suppressed : failure.getSuppressed()) {
        text.append("\nSuppressed: ").append(describe(suppressed, depth + 1));
      }
      Throwable cause = failure.getCause();
      if (cause != null) {
        text.append("\nCaused by: ").append(describe(cause, depth + 1));
      }
    }
    return text.toString();
  }

  @JSBody(params = "error", script = "return error && error.stack ? String(error.stack) : '';")
  private static native String stackOf(JSObject error);
}
