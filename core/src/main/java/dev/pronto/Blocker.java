package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.internal.Failures;
import dev.pronto.spi.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * The driver of {@code block}, held by the calling thread until that returns. Work that it still
 * owns then, because others share it or because the thread could not wait, goes to the scheduler.
 */
final class Blocker extends Driver {
  private @Nullable Object outcome;

  /** Set before the first {@link #tryPark}, which publishes it. */
  private Scheduler.@Nullable Parker parker;

  private boolean interrupted;
  private boolean returned;

  private Blocker(Scheduler scheduler, Node awaited) {
    super(scheduler, awaited);
  }

  static @Nullable Object block(Node node) {
    Object result = node.result();
    if (result == null) {
      Ambient ambient = Ambient.get();
      result = new Blocker(ambient.scheduler(), node).drive(ambient);
    }
    return valueOrThrow(result);
  }

  private Object drive(Ambient ambient) {
    Scheduler outer = ambient.enterDriver(scheduler);
    try {
      advance();
      while (outcome == null) {
        if (!hasWork()) {
          awaitMail(ambient);
        }
        noteInterrupt();
        takeTurn();
      }
      return outcome;
    } finally {
      handBack();
      ambient.leaveDriver(outer);
      if (interrupted) {
        present(parker).restoreInterrupt();
      }
    }
  }

  private void awaitMail(Ambient ambient) {
    if (ambient.depth > 1) {
      throw new IllegalStateException(
          "Async.block would have to wait inside a step of another Async, which can deadlock its"
              + " driver. Use flatMap or await here, or move the call into Async.start(() ->"
              + " ...).");
    }
    Scheduler.Parker waiting = parker();
    if (!tryPark()) {
      return;
    }
    ambient.depth--; // A TestScheduler runs other tasks while this one is parked.
    try {
      while (isParked() && !noteInterrupt()) {
        waiting.park();
      }
    } finally {
      ambient.depth++;
      stopParking();
    }
  }

  private Scheduler.Parker parker() {
    if (parker == null) {
      parker = scheduler.parker();
    }
    return parker;
  }

  /** Turns an interrupt into a cancellation, and keeps the flag clear so that cleanup can wait. */
  private boolean noteInterrupt() {
    if (!parker().takeInterrupt()) {
      return false;
    }
    interrupted = true;
    requestCancel();
    return true;
  }

  private void handBack() {
    returned = true;
    if (outcome == null && top == null && !isCancelled() && awaited instanceof Promise promise) {
      promise.dismiss(this, null); // Nothing was begun, so nothing need continue.
      awaited = Checkpoint.NEVER;
    }
    if (outcome == null || hasTees()) {
      try {
        scheduler = scheduler.withCallerContext();
      } catch (Throwable noContext) {
        Failures.report(noContext, scheduler); // Others wait for the work, so it goes on without.
      }
    }
    release();
  }

  @Override
  void end(Object result) {
    Object seen = returned ? result : Failure.seenFromOutside(result);
    Object delivered = Cleanup.deliver(null, seen, takeCleanupFailures());
    if (!returned) {
      outcome = delivered;
      endTurn();
    }
  }

  @Override
  boolean endsTurn(int steps) {
    return returned ? super.endsTurn(steps) : steps >= Scheduler.STEPS_PER_TURN;
  }

  @Override
  void yieldThen(Runnable wake) {
    if (returned) {
      super.yieldThen(wake);
    } else {
      wake.run();
    }
  }

  @Override
  void unpark() {
    present(parker).unpark();
  }
}
