package dev.pronto;

import static dev.pronto.Failure.STOPPED;

import dev.pronto.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * One line of waiting: a stack of work, kept on the heap, and the node at the end of it. Each
 * {@link Driver} is a strand and has more for its groups' operands and for shared work. Only that
 * driver's current thread touches a strand, except to {@link #wake} it.
 *
 * <p>A strand is a promise only so that a run, its driver and its first strand are one object.
 */
abstract class Strand extends Promise implements Waiter, Mail {
  // phase       cancel()    at a pending wait           the wait gives      the stack empties
  // LIVE        REQUESTED   suspend                     LIVE                ENDED
  // REQUESTED   no change   leave shared work, or else  see the next row    ENDED
  //                         TOLD, and tell the leaf
  // TOLD        no change   wait for the leaf           STOPPED: UNWINDING  ENDED
  //                                                     else: REQUESTED
  // UNWINDING   no change   wait for the finalizer      UNWINDING           ENDED
  //
  // S1. A result that has arrived is delivered in every phase (rule 12).
  // S2. A leaf is told to stop only if no work on the stack has another consumer (rule 15).
  // S3. Nothing turns STOPPED into another result, so UNWINDING lasts to the end.
  // S4. Advancing a strand that has nothing to do is harmless, so wakes may be spurious.
  private byte phase;

  private static final byte LIVE = 0;
  private static final byte REQUESTED = 1;
  private static final byte TOLD = 2;
  private static final byte UNWINDING = 3;
  private static final byte ENDED = 4;

  /** Waits that a strand passes without suspending before it looks up from its own work. */
  private static final int LONGEST_STREAK = 1024;

  /** The same, while other strands of its driver are ready. */
  private static final int LONGEST_CONTESTED_STREAK = 32;

  /** The streak at which the deadlines around a strand no longer wait for it to suspend. */
  private static final int BUSY_STREAK = 4;

  Driver driver;

  /** The innermost work. */
  @Nullable Work top;

  /** What {@link #top} waits on, or the strand if there is none; null if the top is a leaf. */
  @Nullable Node awaited;

  /** How this strand stands with the promise that it awaits. */
  Promise.Standing standing = Promise.Standing.ABSENT;

  /** Cleanup failures that wait for the end of a cancellation to learn where they belong. */
  private @Nullable Failures cleanupFailures;

  private short streak;

  /** Scratch space for {@link TieBreak}. */
  byte marks;

  /** Makes a strand of {@code driver}, or a driver's own if that is null. */
  Strand(@Nullable Driver driver, @Nullable Node awaited) {
    this.driver = driver == null ? (Driver) this : driver;
    this.awaited = awaited;
  }

  /** Takes the result of the whole stack. */
  abstract void end(Object result);

  /** Whether an operand listed earlier in some race around this strand goes before it. */
  boolean hasRival() {
    return false;
  }

  /** Returns more than any strand around this one does. */
  int depth() {
    return 0;
  }

  /** Whether a strand around this one was cancelled, and takes this one's cleanup failures. */
  boolean isInsideCancellation() {
    return false;
  }

  /** Tells the groups around this strand that it is going on and on without suspending. */
  void becameBusy() {}

  final boolean isCancelled() {
    return phase != LIVE;
  }

  final boolean isEnded() {
    return phase == ENDED;
  }

  @Override
  public final void wake() {
    driver.post(this);
  }

  @Override
  public final void deliver() {
    streak = 0;
    driver.runLater(this);
  }

  /** Requests cancellation, which the driver attends to before any wake. */
  final void requestCancel() {
    if (phase == LIVE) {
      phase = REQUESTED;
      driver.runNext(this);
    }
  }

  /** Cancels a strand that has not yet been handed to its driver. */
  final void startCancelled() {
    phase = REQUESTED;
  }

  /** For {@link Work#proceed} to return: the work is to be given the result of {@code node}. */
  final @Nullable Object waitOn(Node node) {
    awaited = node;
    return null;
  }

  /**
   * Makes this strand a consumer of its work, running no code of the user's.
   *
   * @return whether it is now asleep on a promise, and so need not be advanced
   */
  final boolean prime() {
    return descend() == null
        && phase == LIVE
        && awaited instanceof Promise promise
        && promise.admit(this);
  }

  /** Runs this strand until it suspends, steps aside or ends. */
  final void advance() {
    while (phase != ENDED) {
      Object result = descend();
      if (phase == REQUESTED && (result == null || result == STOPPED) && leaveSharedWork()) {
        result = STOPPED;
      } else if (awaited != null) {
        if (result == null && (result = awaited.await(this)) == null) {
          return;
        }
        result = see(result);
        stopWaiting();
      }
      if (!ascend(result) || stepAside()) {
        return;
      }
    }
  }

  /** Returns someone else's result as this strand sees it. */
  final Object see(Object result) {
    return phase == LIVE ? Failure.seenFromOutside(result) : result;
  }

  private void stopWaiting() {
    awaited = null;
    standing = Promise.Standing.ABSENT;
  }

  /** Enters work down to the innermost wait, and returns its result if it has one. */
  private @Nullable Object descend() {
    for (Node node; (node = awaited) != null; ) {
      Object result = node.result();
      if (result != null || !(node instanceof Work work)) {
        return result;
      }
      if (!work.claim(this)) {
        Driver owner = work.awaitOwner();
        if (owner == null) {
          awaited = work.standIn();
        } else {
          Guest.join(this, work, owner);
        }
      }
    }
    return null;
  }

  /**
   * Passes a result up the stack.
   *
   * @param result the result of the innermost wait; null to let the leaf on top proceed
   * @return whether some work has a new node to wait on
   */
  private boolean ascend(@Nullable Object result) {
    for (Work work; (work = top) != null; ) {
      if (!work.forwarding) {
        Object input = result;
        try {
          // The same call twice, so that the JIT inlines the commonest work whatever else it meets.
          result =
              work instanceof Step step ? step.proceed(this, input) : work.proceed(this, input);
        } catch (Throwable thrown) {
          result = new Failure(thrown);
        }
        if (result == null) {
          if (awaited != null && phase != LIVE && phase != UNWINDING) {
            phase = input == STOPPED ? UNWINDING : REQUESTED;
          }
          return awaited != null;
        }
      }
      top = work.up;
      work.up = null;
      work.retire(Unchecked.present(result));
    }
    phase = ENDED;
    end(Unchecked.present(result));
    return false;
  }

  /**
   * Counts a step of a strand that could go straight on, and decides whether it should.
   *
   * @return whether it must return to its driver, which will advance it again
   */
  final boolean stepAside() {
    if (++streak == BUSY_STREAK) {
      becameBusy();
    }
    if (streak >= LONGEST_CONTESTED_STREAK && (streak >= LONGEST_STREAK || driver.hasWoken())) {
      streak = 0;
      driver.agenda().runLast(this);
      return true;
    }
    if (driver.countStep() || driver.hasMail()) {
      driver.runNext(this);
      return true;
    }
    return false;
  }

  /** Whether a loop over settled values should pass a {@link Checkpoint} before its next turn. */
  final boolean isDisturbed() {
    return phase != LIVE || driver.hasMail() || driver.hasWoken();
  }

  /**
   * Decides how a cancellation takes effect (S2). If work on the stack has other consumers, an
   * orphan takes over the outermost such work and all inside it.
   *
   * @return whether that happened; if not, the leaf is to be told
   */
  private boolean leaveSharedWork() {
    phase = TOLD;
    Tee tee = driver.leaveOutermostTee(this);
    if (tee == null) {
      return false;
    }
    Strand orphan = tee.adopt(driver, awaited);
    orphan.top = top;
    if (top instanceof Group group) {
      group.parent = orphan;
    }
    if (awaited instanceof Promise promise) {
      promise.dismiss(this, orphan);
    }
    top = tee.up;
    tee.up = null;
    stopWaiting();
    driver.runNext(orphan);
    return true;
  }

  /**
   * Finds a place for cleanup failures (rule 19): on the failure being delivered, or with the
   * cancellation under way, or in a report.
   *
   * @return the result to deliver
   */
  final Object afterCleanup(Object result, @Nullable Failures failures) {
    if (failures == null) {
      return result;
    }
    if (isCancelled()) {
      keep(failures);
      return result;
    }
    return Cleanup.deliver(result, failures, isInsideCancellation() ? this::keep : this::report);
  }

  final void keep(@Nullable Failures failures) {
    cleanupFailures = Failures.concat(cleanupFailures, failures);
  }

  final void report(Failures failures) {
    failures.reportTo(null, driver.scheduler);
  }

  final @Nullable Failures takeCleanupFailures() {
    Failures failures = cleanupFailures;
    cleanupFailures = null;
    return failures;
  }

  /** Says what this strand waits on. It reads the driver's state racily: for messages only. */
  String describeWait(int levels) {
    Node node = awaited;
    Work work = top;
    if (node != null || work == null) {
      return node != null ? node.describe() : "nothing";
    }
    return work instanceof Group group && levels > 0
        ? group.describe() + group.describeBranches(levels - 1)
        : work.describe();
  }
}
