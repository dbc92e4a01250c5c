package dev.pronto.harness;

import java.util.Locale;

/** Somewhere a test can run. */
public enum Engine {
  JVM,
  NODE,
  CHROMIUM,
  FIREFOX;

  private static Engine current = JVM;

  /** Returns the engine that is running the caller. */
  public static Engine current() {
    return current;
  }

  static void setCurrent(Engine engine) {
    current = engine;
  }

  /** Returns whether {@code -Dparity} selects this engine, as it does all of them by default. */
  public boolean isSelected() {
    return Selection.engines().contains(this);
  }

  /** Returns the name used in {@code -Dparity} and in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
