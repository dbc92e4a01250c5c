/**
 * Pronto in browsers and Node, through TeaVM.
 *
 * @provides dev.pronto.spi.Platform the default scheduler
 */
module dev.pronto.js {
  requires transitive dev.pronto;
  requires transitive org.teavm.jso;
  requires transitive org.teavm.jso.apis;
  requires static org.jspecify;

  exports dev.pronto.js;

  provides dev.pronto.spi.Platform with
      dev.pronto.js.internal.JsPlatform;
}
