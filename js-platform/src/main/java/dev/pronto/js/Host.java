package dev.pronto.js;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** What the scheduler uses of JavaScript. Pages, workers and Node have all of it. */
final class Host {
  private Host() {}

  /** A JavaScript function that takes and gives nothing. */
  interface Callback extends JSObject {
    @JSBody(script = "this();")
    void call();
  }

  /** Wraps a task. A {@code JSFunctor} would take over half a microsecond to make and call. */
  @JSBody(
      params = "task",
      script =
          "return () =>"
              + " javaMethods.get('dev.pronto.js.Host.run(Ljava/lang/Runnable;)V').invoke(task);")
  static native Callback callback(Runnable task);

  static void run(Runnable task) {
    task.run();
  }

  /** Through a promise, since Node's {@code queueMicrotask} makes an async resource each time. */
  @JSBody(params = "callback", script = "Promise.resolve().then(callback);")
  static native void microtask(Callback callback);

  /**
   * Returns a function that has {@code callback} called in a macrotask that no host delays. Node
   * gets {@code setImmediate}, because a message port would keep its process alive.
   */
  @JSBody(
      params = "callback",
      script =
          "if (typeof setImmediate === 'function') return () => { setImmediate(callback); };"
              + "const channel = new MessageChannel();"
              + "channel.port1.onmessage = callback;"
              + "return () => channel.port2.postMessage(0);")
  static native Callback macrotaskPoster(Callback callback);

  @JSBody(
      params = {"callback", "millis"},
      script = "return setTimeout(callback, millis);")
  static native JSObject setTimeout(Callback callback, double millis);

  @JSBody(params = "timeout", script = "clearTimeout(timeout);")
  static native void clearTimeout(@Nullable JSObject timeout);

  @JSBody(script = "return performance.now();")
  static native double millis();

  @JSBody(params = "error", script = "console.error(error);")
  static native void logError(@Nullable JSObject error);

  /**
   * V8 keeps the receiver of each frame of an error's stack until the stack has been read. Reading
   * it asks for the message, which is the application's code.
   */
  @JSBody(params = "error", script = "try { Reflect.get(error, 'stack'); } catch (unreadable) {}")
  static native void releaseStack(JSObject error);

  @JSBody(script = "return new FinalizationRegistry(callback => callback());")
  static native JSObject newRegistry();

  @JSBody(
      params = {"registry", "watched", "callback"},
      script = "registry.register(watched, callback);")
  static native void register(JSObject registry, Object watched, Callback callback);
}
