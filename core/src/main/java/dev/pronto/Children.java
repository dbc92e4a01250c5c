package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.internal.Failures;
import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The side of a {@link Nursery} that any thread may use: forking, and the ends of the forked. */
final class Children extends SpinLock implements Scope {
  final Waker waker;
  private final Scheduler scheduler;

  // All under the lock.
  // N1. A fork is counted before its function is called, so the scope cannot end under it.
  // N2. The scope is woken whenever it has an ending to take, and when the count reaches zero after
  //     it has tried to end.
  private int open;

  private final Ring<Run<?>> running = new Ring<>();

  /** Results that the scope must act on: failures, and stops that it caused. */
  private List<Object> endings = List.of();

  private boolean stopping;
  private boolean triedToEnd;
  private boolean ended;
  @Nullable Failures cleanupFailures;

  private final class Child extends Ring<Run<?>> implements Waiter {
    @Override
    public void wake() {
      childEnded(this, item().awaitResult());
    }
  }

  Children(Strand strand) {
    this.waker = new Waker(strand);
    this.scheduler = strand.driver.scheduler;
  }

  @Override
  public <A extends @Nullable Object> Running<A> fork(
      Callable<? extends Async<? extends A>> child) {
    requireNonNull(child, "child");
    lock();
    boolean refused = ended;
    boolean unwanted = stopping;
    open++;
    unlock();
    if (refused) {
      throw new IllegalStateException(
          "This scope has ended, so it cannot fork. Fork from its body or from one of its"
              + " children, or use start() for work that outlives it.");
    }
    Run<A> run = Run.startOrFail(unwanted ? Async.never() : Carrier.make(child), scheduler, false);
    Object result = run.result();
    if (result == null) {
      keep(run);
    } else {
      childEnded(null, result);
    }
    return run;
  }

  private void keep(Run<?> run) {
    Child child = new Child();
    lock();
    running.append(child, run);
    boolean unwanted = stopping;
    unlock();
    if (unwanted) {
      run.cancel(this::keepCleanupFailure);
    }
    run.whenSettled(child);
  }

  private void childEnded(@Nullable Child child, Object result) {
    lock();
    if (child != null) {
      child.leave();
    }
    if (stopping && result instanceof Failure failure && failure.isCancellation()) {
      // It may have awaited a sibling, which the scope cancelled a moment before it.
      cleanupFailures = Failures.concat(cleanupFailures, failure.takeRiders());
      failure.observe();
      result = Failure.STOPPED;
    }
    boolean matters = result == Failure.STOPPED ? stopping : result instanceof Failure;
    if (matters) {
      if (endings.isEmpty()) {
        endings = new ArrayList<>();
      }
      endings.add(result);
    }
    boolean awaited = --open == 0 && triedToEnd;
    unlock();
    if (matters || awaited) {
      waker.run();
    }
  }

  private void keepCleanupFailure(Throwable failure) {
    lock();
    cleanupFailures = Failures.concat(cleanupFailures, new Failures(failure));
    unlock();
  }

  List<Object> takeEndings() {
    lock();
    List<Object> taken = endings;
    endings = List.of();
    unlock();
    return taken;
  }

  void cancelAll() {
    lock();
    stopping = true;
    List<Run<?>> runs = running.toList();
    unlock();
    for (Run<?> run : runs) {
      run.cancel(this::keepCleanupFailure);
    }
  }

  boolean tryEnd() {
    lock();
    boolean done = open == 0 && endings.isEmpty();
    triedToEnd = true;
    ended = done;
    unlock();
    return done;
  }
}
