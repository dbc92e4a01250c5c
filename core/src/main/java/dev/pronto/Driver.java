package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.spi.Platform;
import dev.pronto.spi.Scheduler;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Runs strands, one at a time. A driver is an actor: at most one thread <em>holds</em> it, and all
 * other threads reach it by mail. It outlives its own strand for as long as it owns shared work.
 */
abstract class Driver extends Strand implements Runnable {
  // mailbox   post(mail)                     the holder
  // null      a Letter                       has nothing to do: IDLE, or PARKED inside block
  // Letters   one more                       takes them all: null
  // IDLE      null, and the poster holds it  none
  // PARKED    a Letter, and unpark           gives up waiting: null
  //
  // D1. Holding passes only through the CAS out of IDLE or through the scheduler, so each holder
  //     sees all that the last one did, and the driver's other state needs no atomics.
  // D2. A driver goes IDLE only from an empty mailbox, so no mail is left unread.
  //     Once all its work has settled it stays held instead: a late guest sees the result itself.
  // D3. Delivering mail runs no code of the user's, so any thread may do it.
  private volatile @Nullable Letter mailbox;

  private static final Letter IDLE = new Letter(() -> {}, null);
  private static final Letter PARKED = new Letter(() -> {}, null);

  private static final AtomicReferenceFieldUpdater<Driver, @Nullable Letter> MAILBOX =
      AtomicReferenceFieldUpdater.newUpdater(Driver.class, Letter.class, "mailbox");

  Scheduler scheduler;

  /** Null until two strands are ready at once, or something unusual happens. */
  private @Nullable Agenda agenda;

  /** The ready strand that goes before those on the agenda, which most runs thus do without. */
  private @Nullable Strand next;

  /** Whether {@link #next} has woken, and is a batch that other wakes may still join. */
  private boolean nextWoke;

  /** The steps of this turn, or {@link #TURN_OVER}. */
  private short steps;

  private static final short TURN_OVER = -1;

  private static final class Letter {
    Mail mail;
    @Nullable Letter next;

    Letter(Mail mail, @Nullable Letter next) {
      this.mail = mail;
      this.next = next;
    }
  }

  /** Makes a driver that the calling thread holds. */
  Driver(Scheduler scheduler, @Nullable Node awaited) {
    super(null, awaited);
    this.scheduler = scheduler;
  }

  /** Sends mail from any thread. */
  final void post(Mail mail) {
    while (true) {
      Letter seen = mailbox;
      if (seen == IDLE) {
        if (MAILBOX.compareAndSet(this, IDLE, null)) {
          mail.deliver();
          release();
          return;
        }
      } else if (MAILBOX.compareAndSet(
          this, seen, new Letter(mail, seen == PARKED ? null : seen))) {
        if (seen == PARKED) {
          unpark();
        }
        return;
      }
    }
  }

  final boolean hasMail() {
    return mailbox != null;
  }

  private void readMail() {
    if (mailbox == null) {
      return;
    }
    Letter oldest = null;
    for (Letter letter = MAILBOX.getAndSet(this, null), older; letter != null; letter = older) {
      older = letter.next;
      letter.next = oldest;
      oldest = letter;
    }
    for (; oldest != null; oldest = oldest.next) {
      oldest.mail.deliver();
    }
  }

  /** Reads the mail, and returns whether a strand is ready. */
  final boolean hasWork() {
    readMail();
    return next != null || (agenda != null && !agenda.isEmpty());
  }

  /** Stops holding this driver: it goes to the scheduler if it has work, and otherwise idle. */
  final void release() {
    while (!hasWork()) {
      if ((isEnded() && !hasTees()) || MAILBOX.compareAndSet(this, null, IDLE)) {
        return;
      }
    }
    schedule(this, false);
  }

  /** One turn on the scheduler. */
  @Override
  public final void run() {
    Ambient ambient = Ambient.get();
    if (ambient.postponeIfDeep(this)) {
      return;
    }
    Scheduler outer = ambient.enterDriver(scheduler);
    try {
      takeTurn();
      release();
    } finally {
      ambient.leaveDriver(outer);
    }
  }

  /** Advances ready strands until there is none or the turn is over. */
  final void takeTurn() {
    steps = 0;
    while (steps != TURN_OVER && hasWork()) {
      Strand strand = next != null ? next : present(agenda).take();
      next = null;
      nextWoke = false;
      strand.advance();
      countStep();
    }
  }

  /** Counts a step, and returns whether the turn is over. */
  final boolean countStep() {
    if (steps != TURN_OVER && (endsTurn(++steps) || steps == Short.MAX_VALUE)) {
      endTurn();
    }
    return steps == TURN_OVER;
  }

  boolean endsTurn(int stepsTaken) {
    return scheduler.endsTurn(stepsTaken);
  }

  final void endTurn() {
    steps = TURN_OVER;
  }

  /** Runs {@code wake} once others have had a turn. */
  void yieldThen(Runnable wake) {
    schedule(wake, true);
  }

  /** Hands a task over. If that is rejected, cancels this run on the platform's own (rule 20). */
  private void schedule(Runnable task, boolean yielding) {
    if (rejection() == null) {
      try {
        if (yielding) {
          scheduler.yieldToHost(task);
        } else {
          scheduler.execute(task);
        }
        return;
      } catch (Throwable rejected) {
        agenda().rejection = rejected;
        requestCancel();
      }
    }
    try {
      Platform.active().scheduler().execute(task);
    } catch (Throwable alsoRejected) {
      task.run(); // Cleanup on the wrong thread is better than none.
    }
  }

  /** Returns what the scheduler threw when it rejected a task, if it has. */
  final @Nullable Throwable rejection() {
    return agenda == null ? null : agenda.rejection;
  }

  /** Has a strand advanced before any other, because it follows from the current step. */
  final void runNext(Strand strand) {
    if (next != null && next != strand) {
      moveNextToAgenda();
    }
    next = strand;
    nextWoke = false;
  }

  /** Has a strand advanced after those that are ready now. */
  final void runLater(Strand strand) {
    if (next == null && (agenda == null || agenda.isEmpty())) {
      next = strand;
      nextWoke = true;
    } else if (next != strand) {
      if (nextWoke) {
        moveNextToAgenda();
      }
      agenda().runLater(strand);
    }
  }

  private void moveNextToAgenda() {
    if (nextWoke) {
      agenda().runLater(present(next));
    } else {
      agenda().runNext(present(next));
    }
    next = null;
    nextWoke = false;
  }

  final boolean hasWoken() {
    return nextWoke || (agenda != null && agenda.hasWoken());
  }

  final Agenda agenda() {
    if (agenda == null) {
      agenda = new Agenda();
    }
    return agenda;
  }

  /** Whether any of this driver's work has guests, or has had. */
  final boolean hasTees() {
    return agenda != null && agenda.tees > 0;
  }

  /** Takes a cancelled strand off the outermost of its work that others also consume, if any. */
  final @Nullable Tee leaveOutermostTee(Strand strand) {
    readMail(); // A guest that has asked to join is a consumer.
    return hasTees() ? Tee.leaveOutermost(strand) : null;
  }

  /** Marks the holder as about to park, unless there is mail. */
  final boolean tryPark() {
    return MAILBOX.compareAndSet(this, null, PARKED);
  }

  final boolean isParked() {
    return mailbox == PARKED;
  }

  final void stopParking() {
    if (isParked()) {
      MAILBOX.compareAndSet(this, PARKED, null);
    }
  }

  /** Wakes the thread that called {@link #tryPark}. */
  void unpark() {}
}
