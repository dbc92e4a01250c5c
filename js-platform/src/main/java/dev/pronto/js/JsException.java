package dev.pronto.js;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExceptions;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/**
 * A JavaScript failure, as Java sees it: the reason a promise was rejected with, or a thrown value
 * that TeaVM cannot wrap by itself, such as a string. When it fails an exported promise, JavaScript
 * gets the very same {@link #reason()} back.
 */
@SuppressWarnings("serial") // Exists only in JavaScript, which has no serialization.
public final class JsException extends RuntimeException {
  private static boolean catchingEveryThrow;

  private final @Nullable JSObject reason;

  /**
   * Makes a failure that reaches JavaScript as {@code reason}.
   *
   * @param reason any JavaScript value, {@code null} and {@code undefined} included
   */
  public JsException(@Nullable JSObject reason) {
    super(describe(reason));
    this.reason = reason;
  }

  /** Returns the JavaScript value, which need not be an {@code Error}. */
  public @Nullable JSObject reason() {
    return reason;
  }

  /** Returns the failure that {@link #toJs} turns back into {@code reason}. */
  static Throwable toJava(@Nullable JSObject reason) {
    Throwable original = reason == null ? null : JSExceptions.getJavaException(reason);
    return original == null || original instanceof JsException ? new JsException(reason) : original;
  }

  /** Returns the value that JavaScript should see for {@code failure}. */
  static @Nullable JSObject toJs(Throwable failure) {
    return failure instanceof JsException carrier
        ? carrier.reason
        : JSExceptions.getJSException(failure);
  }

  /**
   * Makes {@code catch} and {@code finally} work for every thrown JavaScript value.
   *
   * <p>Each handler that TeaVM compiles begins by tagging the thrown value with a Java exception.
   * For a primitive or a frozen object that tagging itself throws, which skips the handler, so a
   * run would neither clean up nor settle. Only those values are treated differently afterwards.
   */
  static void catchEveryThrow() {
    if (!catchingEveryThrow) {
      catchingEveryThrow = true;
      carryUntaggableValues(JsException::new);
    }
  }

  @JSFunctor
  private interface Carrier extends JSObject {
    Throwable carry(JSObject thrown);
  }

  @JSBody(
      params = "carry",
      script =
          """
          const tag = $rt_wrapException;
          $rt_wrapException = thrown => {
            if (typeof thrown === 'object') {
              try { return tag(thrown); } catch (untaggable) {}
            }
            return carry(thrown);
          };
          """)
  private static native void carryUntaggableValues(Carrier carry);

  @JSBody(
      params = "value",
      script = "try { return String(value); } catch (unprintable) { return typeof value; }")
  private static native String describe(@Nullable JSObject value);
}
