package dev.pronto.spi;

/** Stands in when no platform jar is present: work that need not wait still runs. */
final class NoPlatform implements Platform, Scheduler, Scheduler.Parker {
  private static IllegalStateException missing() {
    return new IllegalStateException(
        "Pronto needs a platform to drive a waiting value, but none was found. Add"
            + " dev.pronto:pronto-jvm or dev.pronto:pronto-js to your dependencies.");
  }

  @Override
  public boolean isActive() {
    return true;
  }

  @Override
  public Scheduler scheduler() {
    return this;
  }

  @Override
  public void runStarted(Object run) {
    throw missing();
  }

  @Override
  public void execute(Runnable task) {
    throw missing();
  }

  @Override
  public void executeBlocking(Runnable body) {
    throw missing();
  }

  @Override
  public long nanoTime() {
    return 0;
  }

  @Override
  public Timer setTimer(long deadline, Runnable wake) {
    throw missing();
  }

  @Override
  public Parker parker() {
    return this;
  }

  @Override
  public void park() {
    throw missing();
  }

  @Override
  public void unpark() {}

  @Override
  public void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
  }
}
