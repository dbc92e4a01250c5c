package dev.pronto.js;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;
import org.teavm.jso.dom.events.EventTarget;

/**
 * JavaScript's {@code AbortSignal}, which fires an {@code "abort"} event once. Take one from a
 * caller with {@link JsAsync#toPromise(AbortSignal, java.util.concurrent.Callable)}, and get one to
 * hand to {@code fetch} from {@link JsAsync#fromAbortable}.
 */
public interface AbortSignal extends EventTarget {
  /** Returns whether the signal has been aborted. */
  @JSProperty
  boolean isAborted();

  /** Returns why: any JavaScript value, and {@code undefined} until the signal is aborted. */
  @JSProperty
  @Nullable JSObject getReason();
}
