package dev.pronto.model;

import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** A scheduler with no threads of its own: the threads of a {@link Model} take its tasks. */
final class ModelScheduler implements Scheduler {
  private final ConcurrentLinkedQueue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<Runnable> timers = new ConcurrentLinkedQueue<>();
  private final ConcurrentLinkedQueue<Throwable> reported = new ConcurrentLinkedQueue<>();
  private final Runnable drain;

  private final AtomicBoolean interrupted = new AtomicBoolean();
  private volatile Parker lastParker;

  ModelScheduler(Runnable drain) {
    this.drain = drain;
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
  }

  @Override
  public void executeBlocking(Runnable body) {
    tasks.add(body);
  }

  @Override
  public long nanoTime() {
    return 0;
  }

  @Override
  public Timer setTimer(long deadline, Runnable wake) {
    timers.add(wake);
    return () -> drop(wake);
  }

  @Override
  public Parker parker() {
    Parker parker = new ModelParker(JvmScheduler.common().parker());
    lastParker = parker;
    return parker;
  }

  @Override
  public void report(Throwable failure) {
    reported.add(failure);
  }

  Runnable takeTask() {
    return tasks.poll();
  }

  Runnable takeTimer() {
    return timers.poll();
  }

  void drop(Runnable wake) {
    timers.remove(wake);
  }

  List<Throwable> reported() {
    return List.copyOf(reported);
  }

  /** Sets the one interrupt flag, and returns the parker to wake, if there is one yet. */
  Parker interrupt() {
    interrupted.set(true);
    return lastParker;
  }

  boolean takeInterrupt() {
    return interrupted.getAndSet(false);
  }

  /** The JVM's parker, but with an interrupt that cannot outlive the model on a reused thread. */
  private final class ModelParker implements Parker {
    private final Parker real;

    ModelParker(Parker real) {
      this.real = real;
    }

    @Override
    public void park() {
      drain.run(); // No other thread may come to take what this one has queued.
      real.park();
    }

    @Override
    public void unpark() {
      real.unpark();
    }

    @Override
    public boolean takeInterrupt() {
      return ModelScheduler.this.takeInterrupt();
    }
  }
}
