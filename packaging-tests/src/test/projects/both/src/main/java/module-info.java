module hello {
  requires dev.pronto.js;
  requires dev.pronto.jvm;
}
