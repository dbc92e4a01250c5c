package dev.pronto.harness;

/** Whether TeaVM checks for null, bad casts and array overruns. Applications use both. */
enum Mode {
  DEFAULT,
  STRICT
}
