package dev.pronto.spi;

import java.util.ServiceLoader;

/** Finds the platform, once. */
final class Platforms {
  static final Platform ACTIVE = find();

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
