package dev.pronto.js.internal;

import org.teavm.classlib.ServiceLoaderFilter;

/**
 * Runs inside the TeaVM compiler, which links every provider on the class path and cannot compile
 * the JVM's. With this, a project that has both platform jars builds for both.
 */
public final class JvmPlatformFilter implements ServiceLoaderFilter {
  /** For the service loader. */
  public JvmPlatformFilter() {}

  @Override
  public boolean apply(String service, String provider) {
    return !provider.startsWith("dev.pronto.jvm.");
  }
}
