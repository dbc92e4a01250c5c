/**
 * Pronto on the JVM.
 *
 * @provides dev.pronto.spi.Platform the default scheduler
 */
module dev.pronto.jvm {
  requires transitive dev.pronto;
  requires static org.jspecify;

  exports dev.pronto.jvm;

  provides dev.pronto.spi.Platform with
      dev.pronto.jvm.internal.JvmPlatform;
}
