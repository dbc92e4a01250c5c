package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.function.Action;
import dev.pronto.internal.Failures;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Async} that other code settles, once, from any thread: the bridge from a callback API.
 *
 * <p>Settling only wakes the drivers that wait on it. Their steps run on their own threads or
 * schedulers, and see everything that the settling thread did before.
 *
 * <p><b>Cancellation.</b> A cancelled consumer just leaves, and the completer can still be settled,
 * unless it has a hook: see {@link #whenCancelled}.
 *
 * @param <A> the value
 */
public final class Completer<A extends @Nullable Object> extends Promise implements Async<A> {
  // hooks     a hook is added   the last consumer is cancelled   settled
  // null      a Hook            no change                        no change
  // a Hook    a longer chain    FIRED, and they run              null
  // FIRED     it runs at once   no change                        no change
  private volatile @Nullable Hook hooks;

  private static final Hook FIRED = new Hook(() -> {}, LastWaiter.STAYS, null);

  @SuppressWarnings("rawtypes") // A class literal has no type arguments.
  private static final AtomicReferenceFieldUpdater<Completer, @Nullable Hook> HOOKS =
      AtomicReferenceFieldUpdater.newUpdater(Completer.class, Hook.class, "hooks");

  /** Makes a completer that is pending. */
  public Completer() {}

  /**
   * Settles this with a value, unless it has settled or been cancelled.
   *
   * @param value the value, which may be null
   * @return whether this call settled it; if not, the caller still owns the value
   */
  public boolean succeed(A value) {
    return settle(encode(value));
  }

  /**
   * Settles this with a failure, unless it has settled or been cancelled.
   *
   * @param cause the failure
   * @return whether this call settled it
   */
  public boolean fail(Throwable cause) {
    requireNonNull(cause, "cause");
    boolean stopped = cause instanceof CancellationException && hooks == FIRED;
    return settle(stopped ? Failure.STOPPED : new Failure(cause));
  }

  private boolean settle(Object result) {
    Hook unused = hooks;
    boolean won = complete(result);
    if (won && unused != null && unused != FIRED) {
      HOOKS.compareAndSet(this, unused, null);
    }
    return won;
  }

  /**
   * Looks at this completer without waiting.
   *
   * @return its result as a settled value, or this completer while it is pending
   */
  public Async<A> peek() {
    Object result = result();
    return result == null ? this : Carrier.ofResult(result);
  }

  /**
   * Lets cancellation through. When the last active consumer is cancelled, this completer settles
   * as cancelled and then {@code abort} runs, once, on that consumer's driver. A later {@link
   * #succeed} answers false, so the producer can release its value.
   *
   * <p>Hooks run in the order they were added; one added after others have run runs at once. What a
   * hook throws is a cleanup failure.
   *
   * @param abort stops the producer; it must not block
   */
  public void whenCancelled(Action abort) {
    addHook(requireNonNull(abort, "abort"), LastWaiter.CLOSES);
  }

  /**
   * Lets cancellation through, but leaves the last word to the producer. When the last active
   * consumer is cancelled, {@code request} runs as a {@link #whenCancelled} hook would, and that
   * consumer goes on waiting. The producer must then settle this completer: failing it with a
   * {@link CancellationException} means that the work has stopped, and any other result is
   * delivered.
   *
   * @param request asks the producer to stop; it must not block
   */
  public void whenCancelRequested(Action request) {
    addHook(requireNonNull(request, "request"), LastWaiter.STAYS);
  }

  /**
   * Tells a producer that its result is wanted. {@code notice} runs each time a consumer begins to
   * wait from now on, on that consumer's thread. It does not let cancellation through.
   *
   * @param notice it must be brief; what it throws is reported
   */
  public void whenAwaited(Action notice) {
    addHook(requireNonNull(notice, "notice"), LastWaiter.LEAVES);
  }

  /**
   * Looks for active consumers, which may come and go at any time.
   *
   * @return whether this is pending and something that is being driven waits on it
   */
  public boolean isAwaited() {
    return hasWaiters();
  }

  @Override
  void waiterCame() {
    for (Hook hook = noticeIn(hooks); hook != null; hook = noticeIn(hook.earlier)) {
      Cleanup.deliver(null, NULL, hook.run());
    }
  }

  private static @Nullable Hook noticeIn(@Nullable Hook chain) {
    return chain == null ? null : chain.latestNotice;
  }

  private void addHook(Action action, LastWaiter lastWaiter) {
    while (true) {
      Hook earlier = hooks;
      Hook hook = new Hook(action, lastWaiter, earlier);
      if (earlier == FIRED) {
        Cleanup.deliver(null, NULL, hook.runCancelHooks());
        return;
      }
      Object result = result();
      if ((result != null && result != Failure.STOPPED)
          || HOOKS.compareAndSet(this, earlier, hook)) {
        return;
      }
    }
  }

  @Override
  @Nullable Object cancelWait(Strand strand) {
    Hook chain = hooks;
    LastWaiter did = remove(strand.standing, chain == null ? LastWaiter.LEAVES : chain.strongest);
    if (did == null) {
      return awaitResult();
    }
    if (did == LastWaiter.LEAVES) {
      return Failure.STOPPED;
    }
    if (did == LastWaiter.CLOSES) {
      publish(Failure.STOPPED);
    } else {
      strand.standing = Standing.STAYING;
    }
    Hook due = HOOKS.getAndSet(this, FIRED);
    if (due != null) {
      strand.keep(due.runCancelHooks());
    }
    return result();
  }

  @Override
  String describe() {
    return "a Completer";
  }

  @Override
  public String toString() {
    return "Completer(" + print(result()) + ")";
  }

  /** A hook, and the chain of those added before it. */
  private static final class Hook {
    final Action action;

    /** What it makes the last consumer do; one that lets it leave is for {@link #whenAwaited}. */
    final LastWaiter lastWaiter;

    final @Nullable Hook earlier;

    // These two sum up the chain, so that a waiter need not walk it.
    final LastWaiter strongest;
    final @Nullable Hook latestNotice;

    Hook(Action action, LastWaiter lastWaiter, @Nullable Hook earlier) {
      this.action = action;
      this.lastWaiter = lastWaiter;
      this.earlier = earlier;
      this.strongest =
          earlier != null && earlier.strongest.compareTo(lastWaiter) > 0
              ? earlier.strongest
              : lastWaiter;
      this.latestNotice = lastWaiter == LastWaiter.LEAVES ? this : noticeIn(earlier);
    }

    @Nullable Failures runCancelHooks() {
      Hook inOrder = null;
      for (Hook hook = this; hook != null; hook = hook.earlier) {
        if (hook.lastWaiter != LastWaiter.LEAVES) {
          inOrder = new Hook(hook.action, hook.lastWaiter, inOrder);
        }
      }
      Failures failures = null;
      for (Hook hook = inOrder; hook != null; hook = hook.earlier) {
        failures = Failures.concat(failures, hook.run());
      }
      return failures;
    }

    @Nullable Failures run() {
      try {
        action.run();
        return null;
      } catch (Throwable thrown) {
        return new Failures(thrown);
      }
    }
  }
}
