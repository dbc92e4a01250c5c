package dev.pronto;

import static dev.pronto.Unchecked.present;
import static java.util.Objects.requireNonNull;

import dev.pronto.function.Fn;
import dev.pronto.internal.Failures;
import dev.pronto.spi.Scheduler;
import dev.pronto.spi.SpinLock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The group behind {@code scoped} (rule 11). Its one operand is the body. Its children are runs of
 * their own, forked and ended on any thread, so what it knows of them is under a lock.
 */
final class Nursery extends Group {
  private @Nullable Fn<? super Scope, ? extends Async<?>> body;
  private @Nullable Children children;
  private @Nullable Object value;

  Nursery(Fn<? super Scope, ? extends Async<?>> body) {
    super(new Object[] {Async.never()});
    this.body = body;
  }

  @Override
  void attend(Strand strand) {
    super.attend(strand);
    Fn<? super Scope, ? extends Async<?>> unstarted = body;
    body = null;
    if (unstarted != null && !cancelling) {
      Children scope = new Children(strand);
      children = scope;
      slots[0] = Carrier.make(() -> unstarted.apply(scope));
    }
    if (children != null) {
      children.waker.take(strand);
      for (Object ending : children.takeEndings()) {
        take(-1, ending);
      }
    }
  }

  @Override
  void accept(int index, Object result) {
    if (result instanceof Failure) {
      decide(result);
    } else {
      value = result;
    }
  }

  @Override
  void cancelOperands() {
    if (!cancelling && children != null) {
      children.cancelAll();
    }
    super.cancelOperands();
  }

  @Override
  boolean mustWait(Strand strand) {
    if (live > 0 || (children != null && !children.tryEnd())) {
      return true;
    }
    if (children != null) {
      children.waker.close();
      keepCleanupFailures(children.cleanupFailures);
      children = null;
    }
    return false;
  }

  @Override
  Object resultOfAll() {
    return present(value);
  }

  @Override
  String describe() {
    return live > 0 ? "the body of a scope" : "the children of a scope";
  }

  /** The thread-safe side of a scope. */
  private static final class Children extends SpinLock implements Scope {
    final Waker waker;
    private final Scheduler scheduler;

    // N1. A fork is counted before its function is called, so the scope cannot end under it.
    // N2. The scope is woken whenever it has an ending to take or the count reaches zero.
    private int open;
    private final LinkedHashSet<Running<?>> running = new LinkedHashSet<>();

    /** Results that the scope must act on: failures, and stops that it caused. */
    private List<Object> endings = List.of();

    private boolean stopping;
    private boolean ended;
    @Nullable Failures cleanupFailures;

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
      Run<A> run = start(unwanted ? Async.never() : Carrier.make(child));
      lock();
      running.add(run);
      unwanted = stopping;
      unlock();
      if (unwanted) {
        run.cancel(this::keepCleanupFailure);
      }
      run.whenSettled(() -> childEnded(run));
      return run;
    }

    private <A extends @Nullable Object> Run<A> start(Async<A> work) {
      try {
        return Run.start(work, scheduler, false);
      } catch (Throwable noContext) {
        return Run.start(Async.fail(noContext), scheduler, false);
      }
    }

    private void childEnded(Run<?> run) {
      Object result = run.awaitResult();
      lock();
      running.remove(run);
      if (stopping && result instanceof Failure failure && failure.isCancellation()) {
        // It awaited a sibling, which the scope cancelled a moment before it.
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
      boolean last = --open == 0;
      unlock();
      if (matters || last) {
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
      List<Running<?>> all = new ArrayList<>(running);
      unlock();
      for (Running<?> child : all) {
        child.cancel(this::keepCleanupFailure);
      }
    }

    boolean tryEnd() {
      lock();
      boolean done = open == 0 && endings.isEmpty();
      ended = done;
      unlock();
      return done;
    }
  }
}
