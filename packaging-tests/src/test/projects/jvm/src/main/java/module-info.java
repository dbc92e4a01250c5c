// region: hello-module
module hello {
  requires dev.pronto.jvm;
}
// endregion
