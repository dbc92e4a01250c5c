package dev.pronto.js.internal;

import dev.pronto.js.JsScheduler;
import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;
import org.teavm.interop.PlatformMarker;

/** Makes {@link JsScheduler} the default in code that TeaVM has compiled. */
public final class JsPlatform implements Platform {
  /** For the service loader. */
  public JsPlatform() {}

  /** TeaVM replaces calls to this with true. */
  @PlatformMarker
  private static boolean isTeaVm() {
    return false;
  }

  @Override
  public boolean isActive() {
    return isTeaVm();
  }

  @Override
  public Scheduler scheduler() {
    return JsScheduler.instance();
  }
}
