package dev.pronto.testing;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.function.Fn;
import dev.pronto.function.Sink;
import dev.pronto.internal.Nanos;
import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler for tests, on any platform. Nothing runs and no time passes until the test says so,
 * and then everything runs on the test's thread. Code that it runs inherits it, so that code's own
 * calls to {@code start}, {@code sleep} and {@code timeout} are on virtual time too.
 *
 * <p>Other threads may settle completers and cancel runs, but it does not wait for them to. It does
 * not watch the garbage collector, so its reports are the same in every run of a test.
 */
public final class TestScheduler implements Scheduler, AutoCloseable {
  private final SpinLock lock = new SpinLock();
  private final TaskOrder tasks;
  private final VirtualClock clock = new VirtualClock();
  private final LiveRuns runs = new LiveRuns();
  private final List<Throwable> reports = new ArrayList<>();
  private int reportsRead;

  /** Called after each step, for {@link #cancelAtEachStep}. */
  private Runnable afterStep = () -> {};

  /** Makes a scheduler that runs tasks in the order they came. */
  public TestScheduler() {
    this(TaskOrder.firstInFirstOut());
  }

  private TestScheduler(TaskOrder tasks) {
    this.tasks = tasks;
  }

  /**
   * Makes a scheduler that interleaves runs at random, as threads might. One seed gives one order,
   * on every platform.
   */
  public static TestScheduler seeded(long seed) {
    return new TestScheduler(TaskOrder.seeded(seed));
  }

  /**
   * Checks cleanup by replaying work: cancelled before its first step, then after one step, and so
   * on, until a replay finishes before it is cancelled. Each replay has a new scheduler. After each
   * one {@code check} is given the outcome, and the scheduler is {@linkplain #close closed}.
   *
   * @return the number of replays
   * @throws AssertionError if a replay or its check fails, saying at which step
   */
  public static int cancelAtEachStep(
      Fn<? super TestScheduler, ? extends Async<?>> work, Sink<? super Outcome<?>> check) {
    requireNonNull(work, "work");
    requireNonNull(check, "check");
    for (int steps = 0; ; steps++) {
      try (TestScheduler scheduler = new TestScheduler()) {
        Running<?> running = scheduler.start(() -> work.apply(scheduler));
        Countdown countdown = new Countdown(steps, running);
        scheduler.afterStep = countdown::tick;
        countdown.tick();
        if (!scheduler.runUntil(running::isSettled)) {
          // Work that ends only by cancellation has no later step to be cancelled at.
          running.cancel();
          scheduler.runUntilSettled(running);
        }
        scheduler.runUntilIdle();
        check.accept(running.outcome().block());
        if (!countdown.cancelled) {
          return steps + 1;
        }
      } catch (Throwable failure) {
        throw new AssertionError("Cancelled after " + steps + " steps: " + failure, failure);
      }
    }
  }

  private static final class Countdown {
    private final Running<?> running;
    private int stepsLeft;
    boolean cancelled;

    Countdown(int steps, Running<?> running) {
      this.stepsLeft = steps;
      this.running = running;
    }

    void tick() {
      if (stepsLeft-- == 0 && !running.isSettled()) {
        cancelled = true;
        running.cancel();
      }
    }
  }

  /** Calls {@code work} now and starts its result here. None of its steps runs yet. */
  public <A extends @Nullable Object> Running<A> start(
      Callable<? extends Async<? extends A>> work) {
    requireNonNull(work, "work");
    return Schedulers.within(
        this, () -> Async.done().<A>flatMap(ignored -> work.call()).start(this));
  }

  /** Runs tasks, and timers that are due, until there is none. No time passes. */
  public void runUntilIdle() {
    advance(Duration.ZERO);
  }

  /**
   * Lets time pass, running everything that becomes due on the way. All the timers of one instant
   * fire before any task that they wake.
   *
   * @throws IllegalArgumentException if {@code duration} is negative
   */
  public void advance(Duration duration) {
    if (requireNonNull(duration, "duration").isNegative()) {
      throw new IllegalArgumentException("duration must not be negative: time does not go back");
    }
    long end = Nanos.plus(clock.now(), Nanos.of(duration));
    while (runNext(end)) {}
    clock.moveTo(end);
  }

  /** Returns the time that has passed. It stops at 292 years. */
  public Duration now() {
    return Duration.ofNanos(clock.now());
  }

  /**
   * Starts {@code work}, jumps from timer to timer until it settles, and returns its value or
   * throws its failure, unwrapped.
   *
   * @throws IllegalStateException if it is stuck, saying what each run waits on and where that run
   *     was started
   */
  public <A extends @Nullable Object> A run(Callable<? extends Async<? extends A>> work) {
    Running<A> running = start(work);
    runUntilSettled(running);
    return running.block();
  }

  private void runUntilSettled(Running<?> running) {
    if (!runUntil(running::isSettled)) {
      throw stuck();
    }
  }

  private boolean runUntil(BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      if (!runNext(Long.MAX_VALUE)) {
        return false;
      }
    }
    return true;
  }

  /** Runs one task, or else fires the next timers if they are due by {@code latest}. */
  private boolean runNext(long latest) {
    Runnable task = tasks.take();
    if (task == null) {
      return clock.fireNext(latest);
    }
    task.run();
    return true;
  }

  private IllegalStateException stuck() {
    return new IllegalStateException(
        "The work is stuck: no task is ready and no timer is set, so nothing can wake it."
            + runs.describe());
  }

  /** Returns how many timers are set. */
  public int pendingTimers() {
    return clock.pendingTimers();
  }

  /** Returns every failure reported so far, in order, and marks them as read. */
  public List<Throwable> reported() {
    lock.lock();
    List<Throwable> all = List.copyOf(reports);
    reportsRead = all.size();
    lock.unlock();
    return all;
  }

  /**
   * Runs until idle, and then checks that the test has left nothing behind.
   *
   * @throws IllegalStateException if a run has not ended, a timer is set or a report is unread
   */
  @Override
  public void close() {
    runUntilIdle();
    int alreadyRead = reportsRead;
    List<Throwable> all = reported();
    List<Throwable> unread = all.subList(alreadyRead, all.size());
    if (runs.count() == 0 && pendingTimers() == 0 && unread.isEmpty()) {
      return;
    }
    StringBuilder message =
        new StringBuilder("The test left " + runs.count() + " runs, " + pendingTimers())
            .append(" timers and " + unread.size() + " unread reports. Finish or cancel each run,")
            .append(" and check reported().")
            .append(runs.describe());
    unread.forEach(report -> message.append("\n  reported: ").append(report));
    IllegalStateException left = new IllegalStateException(message.toString());
    unread.forEach(left::addSuppressed);
    throw left;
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
    return clock.now();
  }

  @Override
  public Timer setTimer(long deadline, Runnable wake) {
    return clock.set(deadline, wake);
  }

  /** Returns a parker that, instead of waiting, runs tasks and jumps time. */
  @Override
  public Parker parker() {
    return new Parker() {
      @Override
      public void park() {
        if (!runNext(Long.MAX_VALUE)) {
          throw stuck();
        }
      }

      @Override
      public void unpark() {}
    };
  }

  @Override
  public void report(Throwable failure) {
    lock.lock();
    reports.add(failure);
    lock.unlock();
  }

  @Override
  public boolean endsTurn(int steps) {
    afterStep.run();
    return steps >= STEPS_PER_TURN || tasks.switchesNow();
  }

  @Override
  public void runStarted(Object run) {
    runs.add(run);
  }

  @Override
  public void runEnded(Object run) {
    runs.remove(run);
  }
}
