package dev.pronto.internal;

import dev.pronto.spi.Platform;
import java.util.ServiceLoader;

/** Finds the platform, once. */
public final class Platforms {
  /** The platform that the program is running on, or one that says which jar is missing. */
  public static final Platform ACTIVE = find();

  private Platforms() {}

  private static Platform find() {
    // Not the context loader: that belongs to whichever thread happens to get here first.
    for (Platform platform : ServiceLoader.load(Platform.class, Platform.class.getClassLoader())) {
      if (platform.isActive()) {
        return platform;
      }
    }
    return new NoPlatform();
  }
}
