package dev.pronto;

import dev.pronto.internal.Nanos;
import dev.pronto.spi.Scheduler;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Cancels one operand when a timer fires. The timer is not a rival that could win: if the operand
 * finishes while it is being cancelled, its result stands (rule 12).
 */
final class Deadline extends Group {
  private static final long NOT_DRIVEN = -1;

  private Duration limit;
  private long deadline = NOT_DRIVEN;
  private @Nullable Waker waker;
  private Scheduler.@Nullable Timer timer;
  private boolean elapsed;

  Deadline(Async<?> operand, Duration limit) {
    super(new Object[] {operand});
    this.limit = limit;
  }

  @Override
  void attend(Strand strand) {
    if (deadline == NOT_DRIVEN) {
      deadline = Nanos.plus(strand.driver.scheduler.nanoTime(), Nanos.of(limit));
    }
    if (strand.isCancelled()) {
      cancelOperands();
    } else if (waker != null && waker.take(strand)) {
      elapsed = true;
      cancelOperands();
    }
  }

  @Override
  boolean mustWait(Strand strand) {
    arm(strand); // Only now, so that an operand that finishes at once costs no timer.
    return live > 0;
  }

  @Override
  void operandIsBusy() {
    arm(Unchecked.present(parent));
  }

  private void arm(Strand strand) {
    if (live > 0 && !cancelling && waker == null) {
      waker = new Waker(strand);
      try {
        timer = strand.driver.scheduler.setTimer(deadline, waker);
      } catch (Throwable refused) {
        decide(new Failure(refused));
      }
    }
  }

  @Override
  void accept(int index, Object result) {
    decide(result);
  }

  @Override
  void cancelOperands() {
    if (waker != null) {
      waker.close();
      waker = null;
    }
    if (timer != null) {
      timer.drop();
      timer = null;
    }
    super.cancelOperands();
  }

  @Override
  Object resultIfCutShort() {
    return elapsed ? new Failure(new TimedOutException(limit)) : Failure.STOPPED;
  }

  @Override
  String describe() {
    return "the operand of a timeout";
  }
}
