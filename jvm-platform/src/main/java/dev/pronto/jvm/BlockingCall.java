package dev.pronto.jvm;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Schedulers;
import dev.pronto.spi.Scheduler;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One call of {@link JvmAsync#blocking}: a body that cancellation interrupts and then joins. */
final class BlockingCall<A extends @Nullable Object> {
  // state        enter()             cancel()                  leave()
  // QUEUED       RUNNING             ENDED, settles: stopped   impossible
  // RUNNING      impossible          INTERRUPTED, interrupts   ENDED
  // INTERRUPTED  impossible          no change                 ENDED, clears the interrupt
  // ENDED        the body is skipped no change                 impossible
  // I1. The interrupt is sent under the lock that leave() takes, so it cannot hit a later task.
  // I2. Once the body has begun, only its own thread settles the result. That is the join.
  private enum State {
    QUEUED,
    RUNNING,
    INTERRUPTED,
    ENDED
  }

  private final Callable<? extends A> body;
  private final Completer<A> result = new Completer<>();
  private State state = State.QUEUED;
  private @Nullable Thread runner;

  /** What else went wrong in an interrupted body. Published by settling the result. */
  private List<Throwable> cleanupFailures = List.of();

  private BlockingCall(Callable<? extends A> body) {
    this.body = body;
  }

  static <A extends @Nullable Object> Async<A> start(Callable<? extends A> body) {
    BlockingCall<A> call = new BlockingCall<>(body);
    call.result.whenCancelRequested(call::cancel);
    Scheduler scheduler = Schedulers.current().withCallerContext();
    try {
      scheduler.executeBlocking(() -> call.run(scheduler));
    } catch (Throwable rejected) {
      return Async.fail(rejected);
    }
    return call.result.onCancel(call::raiseCleanupFailures);
  }

  private void run(Scheduler scheduler) {
    if (!enter()) {
      return;
    }
    try {
      A value = Schedulers.within(scheduler, body);
      leave();
      result.succeed(value);
    } catch (Throwable failure) {
      boolean flagWasSet = Thread.currentThread().isInterrupted();
      if (leave()) {
        cleanupFailures = besidesTheInterrupt(failure, flagWasSet);
        result.fail(new CancellationException());
      } else {
        result.fail(failure);
      }
    }
  }

  private synchronized boolean enter() {
    if (state != State.QUEUED) {
      return false;
    }
    state = State.RUNNING;
    runner = Thread.currentThread();
    return true;
  }

  /** Returns whether the body was interrupted by a cancel. */
  private synchronized boolean leave() {
    boolean interrupted = state == State.INTERRUPTED;
    state = State.ENDED;
    runner = null;
    if (interrupted) {
      Thread.interrupted(); // I1
    }
    return interrupted;
  }

  private void cancel() {
    synchronized (this) {
      if (state == State.RUNNING && runner != null) {
        state = State.INTERRUPTED;
        runner.interrupt(); // I1
      }
      if (state != State.QUEUED) {
        return; // I2
      }
      state = State.ENDED;
    }
    result.fail(new CancellationException());
  }

  /** As a finalizer that fails, this sends them wherever other cleanup failures go. */
  private Async<?> raiseCleanupFailures() {
    return cleanupFailures.stream()
        .<Async<?>>map(Async::fail)
        .reduce((first, later) -> first.ensuring(() -> later))
        .orElseGet(Async::done);
  }

  /** Returns an unrelated failure itself, and of an interruption what was suppressed on it. */
  private static List<Throwable> besidesTheInterrupt(Throwable failure, boolean flagWasSet) {
    boolean interruption = false;
    List<Throwable> suppressed = new ArrayList<>();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable link = failure; link != null && seen.add(link); link = link.getCause()) {
      Collections.addAll(suppressed, link.getSuppressed());
      interruption |=
          link instanceof InterruptedException
              || link instanceof InterruptedIOException
              || link instanceof ClosedByInterruptException
              || link instanceof FileLockInterruptionException
              || link instanceof CancellationException
              // An interrupt closes a virtual thread's socket, and leaves the flag set.
              || (link instanceof SocketException && flagWasSet);
    }
    return interruption ? suppressed : List.of(failure);
  }
}
