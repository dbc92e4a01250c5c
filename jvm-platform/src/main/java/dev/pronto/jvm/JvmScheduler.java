package dev.pronto.jvm;

import static java.util.Objects.requireNonNull;

import dev.pronto.spi.Scheduler;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler for the JVM. A run is a chain of serialized tasks on an executor, and holds no
 * thread while it waits. All schedulers share one timer thread, which runs no code of the user's.
 * Every thread that Pronto makes is a daemon, so there is nothing to shut down.
 *
 * <p>If the executor rejects a task, that run is cancelled on the common pool and, unless it
 * finishes anyway, fails with the rejection.
 */
public final class JvmScheduler implements Scheduler {
  private static final Executor COMMON_POOL = new PoolQueue(ForkJoinPool.commonPool());
  private static final JvmScheduler COMMON = builder().build();

  private final Executor executor;
  private final @Nullable Executor blockingExecutor;
  private final @Nullable Consumer<? super Throwable> reporter;
  private final List<Propagation<?>> propagations;

  /** Null in a scheduler that has not captured a caller's context. */
  private final @Nullable CapturedContext context;

  private JvmScheduler(
      Executor executor,
      @Nullable Executor blockingExecutor,
      @Nullable Consumer<? super Throwable> reporter,
      List<Propagation<?>> propagations,
      @Nullable CapturedContext context) {
    this.executor = executor;
    this.blockingExecutor = blockingExecutor;
    this.reporter = reporter;
    this.propagations = propagations;
    this.context = context;
  }

  /** Returns the JVM's default scheduler, which runs on the common {@link ForkJoinPool}. */
  public static JvmScheduler common() {
    return COMMON;
  }

  /** Returns a scheduler that runs its tasks on {@code executor}, and is otherwise the default. */
  public static JvmScheduler on(Executor executor) {
    return builder().executor(executor).build();
  }

  /** Returns a builder that starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public void execute(Runnable task) {
    Runnable inContext = inContext(task);
    if (Thread.currentThread() instanceof TimerThread && !(executor instanceof PoolQueue)) {
      executor.execute(() -> runOffTimerThread(inContext));
    } else {
      executor.execute(inContext);
    }
  }

  /** An executor may run a task on its caller, and the timer thread must not be that. */
  private static void runOffTimerThread(Runnable task) {
    if (Thread.currentThread() instanceof TimerThread) {
      COMMON_POOL.execute(task);
    } else {
      task.run();
    }
  }

  @Override
  public void yieldToHost(Runnable task) {
    executor.execute(task);
  }

  @Override
  public void executeBlocking(Runnable body) {
    (blockingExecutor != null ? blockingExecutor : EvalThreads.POOL).execute(inContext(body));
  }

  private Runnable inContext(Runnable task) {
    CapturedContext captured = context;
    return captured == null ? task : () -> captured.run(task, this);
  }

  @Override
  public long nanoTime() {
    return TimerThread.now();
  }

  @Override
  public Timer setTimer(long deadline, Runnable wake) {
    return TimerThread.set(deadline, wake);
  }

  @Override
  public Parker parker() {
    return new ThreadParker();
  }

  @Override
  public Scheduler withCallerContext() {
    return propagations.isEmpty()
        ? this
        : new JvmScheduler(
            executor, blockingExecutor, reporter, propagations, new CapturedContext(propagations));
  }

  @Override
  public void report(Throwable failure) {
    if (reporter != null) {
      reporter.accept(failure);
    } else {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    }
  }

  @Override
  public void onCollected(Object watched, Throwable failure, Runnable action) {
    Collected.CLEANER.register(watched, action);
  }

  /** Holds the threads for blocking bodies, so that a program that has none makes no pool. */
  private static final class EvalThreads {
    private static final AtomicInteger COUNT = new AtomicInteger();
    static final Executor POOL =
        Executors.newCachedThreadPool(
            body -> {
              Thread thread =
                  new Thread(null, body, "pronto-eval-" + COUNT.incrementAndGet(), 0, false);
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Holds the cleaner, so that a program in which no run fails starts no thread for it. */
  private static final class Collected {
    static final Cleaner CLEANER = Cleaner.create();
  }

  /** Sets up a {@link JvmScheduler}. */
  public static final class Builder {
    private Executor executor = COMMON_POOL;
    private @Nullable Executor blockingExecutor;
    private @Nullable Consumer<? super Throwable> reporter;
    private final List<Propagation<?>> propagations = new ArrayList<>();

    private Builder() {}

    /** Runs steps on {@code executor} instead of the common pool. The caller shuts it down. */
    public Builder executor(Executor executor) {
      requireNonNull(executor, "executor");
      if (executor.getClass() != ForkJoinPool.class) {
        this.executor = executor;
      } else {
        this.executor =
            executor == ForkJoinPool.commonPool()
                ? COMMON_POOL
                : new PoolQueue((ForkJoinPool) executor);
      }
      return this;
    }

    /**
     * Runs blocking bodies on {@code executor} instead of daemon threads named {@code
     * pronto-eval-N}. On JDK 21 and later, {@code Executors.newVirtualThreadPerTaskExecutor()}
     * suits.
     */
    public Builder blockingExecutor(Executor executor) {
      this.blockingExecutor = requireNonNull(executor, "executor");
      return this;
    }

    /**
     * Carries a context, such as a trace, from the caller of {@code start} into that run's steps
     * and blocking bodies. Each call adds one context; they are entered in this order.
     *
     * @param capture reads the context, on the thread that starts a run
     * @param enter makes it current around each task, and returns the means to undo that. What it
     *     or the undoing throws is reported.
     */
    public <C extends @Nullable Object> Builder propagate(
        Supplier<C> capture, Function<? super C, ? extends AutoCloseable> enter) {
      propagations.add(
          new Propagation<C>(requireNonNull(capture, "capture"), requireNonNull(enter, "enter")));
      return this;
    }

    /** Does as {@link #propagate} for a context that has a getter and a setter. It may be null. */
    public <C extends @Nullable Object> Builder propagateValue(
        Supplier<C> get, Consumer<? super C> set) {
      requireNonNull(get, "get");
      requireNonNull(set, "set");
      return this.<C>propagate(
          get,
          captured -> {
            C before = get.get();
            set.accept(captured);
            return () -> set.accept(before);
          });
    }

    /**
     * Sends failures that have no one else to go to, from any thread, to {@code reporter} instead
     * of that thread's uncaught-exception handler.
     */
    public Builder reporter(Consumer<? super Throwable> reporter) {
      this.reporter = requireNonNull(reporter, "reporter");
      return this;
    }

    /** Returns the scheduler. It has started no thread. */
    public JvmScheduler build() {
      return new JvmScheduler(
          executor, blockingExecutor, reporter, List.copyOf(propagations), null);
    }
  }
}
