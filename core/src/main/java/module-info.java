/**
 * Pronto's portable core: {@link dev.pronto.Async} and the one driver that runs it on every
 * platform.
 *
 * @uses dev.pronto.spi.Platform to find the default scheduler
 */
module dev.pronto {
  requires static org.jspecify;

  exports dev.pronto;
  exports dev.pronto.concurrent;
  exports dev.pronto.function;
  exports dev.pronto.runtime;
  exports dev.pronto.spi;
  exports dev.pronto.stream;
  exports dev.pronto.testing;

  uses dev.pronto.spi.Platform;
}
