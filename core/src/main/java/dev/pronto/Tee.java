package dev.pronto;

import static dev.pronto.Unchecked.present;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Sits on a strand's stack just above shared work, passes that work's result to its {@link Guest}s,
 * and counts its consumers (rule 15). Only {@link #countOut} is called off the host's driver.
 *
 * <p>The strand that first drove the work is one consumer. If it is cancelled while there are
 * others, the work moves to an <em>orphan</em> strand, whose stack ends at this tee. When the last
 * guest then leaves, the orphan counts as the one consumer and is cancelled like any other strand,
 * so a guest that joins just then keeps the work alive in the same way.
 */
final class Tee extends Work {
  // T1. A guest is seated before it is counted, so the count may be too low but never too high: a
  //     guest may wrongly think itself the last, and is then let go, but the true last one knows.
  // T2. Only the host adds to the count, so to the host a count of zero stays zero.
  private volatile int consumers = 1;

  private static final AtomicIntegerFieldUpdater<Tee> CONSUMERS =
      AtomicIntegerFieldUpdater.newUpdater(Tee.class, "consumers");

  private final Ring<Guest> guests = new Ring<>();
  private @Nullable Strand orphan;

  /** The last guest, which waits for the orphan's cleanup. */
  private @Nullable Guest leaver;

  /** The next tee down the stack, as it was when the driver had had {@link #linkedAt} tees. */
  private @Nullable Tee inner;

  private int linkedAt;

  private static final class Orphan extends Strand {
    final Tee tee;

    Orphan(Tee tee, Driver host, @Nullable Node awaited) {
      super(host, awaited);
      this.tee = tee;
    }

    @Override
    void end(Object result) {
      Cleanup.deliver(null, NULL, takeCleanupFailures());
    }
  }

  /** Returns the tee above some pending work, adding one if there is none. */
  static Tee above(Work shared, Driver host) {
    if (shared.up instanceof Tee tee) {
      return tee;
    }
    Tee tee = new Tee();
    tee.up = shared.up;
    shared.up = tee;
    host.agenda().tees++;
    host.agenda().teesAdded++;
    return tee;
  }

  /** Counts a cancelled strand out of the outermost of its tees that has another consumer. */
  static @Nullable Tee leaveOutermost(Strand strand) {
    for (Tee tee = outermostOn(strand); tee != null && tee.result() == null; tee = tee.inner) {
      for (int seen; (seen = tee.consumers) > 1; ) {
        if (CONSUMERS.compareAndSet(tee, seen, seen - 1)) {
          return tee;
        }
      }
    }
    return null;
  }

  /**
   * Links a strand's tees from the outside in. An orphan reuses the links of the strand it came
   * from, or cancelling a chain that is shared at every step would walk it once for each.
   */
  private static @Nullable Tee outermostOn(Strand strand) {
    int added = strand.driver.agenda().teesAdded;
    if (strand instanceof Orphan orphan && orphan.tee.linkedAt == added) {
      return orphan.tee;
    }
    Tee outermost = null;
    for (Work work = strand.top; work != null; work = work.up) {
      if (work instanceof Tee tee) {
        tee.inner = outermost;
        tee.linkedAt = added;
        outermost = tee;
      }
    }
    return outermost;
  }

  void admit(Guest guest) {
    guest.place = guests.append(guest);
    CONSUMERS.incrementAndGet(this);
  }

  /** Counts a guest out, and returns whether it may have been the last consumer (T1). */
  boolean countOut() {
    return CONSUMERS.decrementAndGet(this) <= 0;
  }

  /** Lets a guest go. If it {@code waits} and no consumer is left, cancels the work first. */
  void remove(Guest guest, boolean waits) {
    if (guests.isEmpty()) {
      return; // The work has settled, and every guest has been answered.
    }
    present(guest.place).leave();
    if (!waits) {
      return;
    }
    if (CONSUMERS.compareAndSet(this, 0, 1)) {
      leaver = guest;
      present(orphan).requestCancel();
    } else {
      guest.answer(Failure.STOPPED, null);
    }
  }

  /** Returns a new orphan for this tee's work, which waits on {@code awaited}. */
  Strand adopt(Driver host, @Nullable Node awaited) {
    if (leaver != null) {
      leaver.answer(Failure.STOPPED, null); // Another guest came in time, so no cleanup is due.
      leaver = null;
    }
    orphan = new Orphan(this, host, awaited);
    return orphan;
  }

  @Override
  Object proceed(Strand strand, @Nullable Object input) {
    Object result = present(input);
    strand.driver.agenda().tees--;
    inner = null;
    if (leaver != null) {
      leaver.answer(result, strand.takeCleanupFailures());
    }
    while (!guests.isEmpty()) {
      Ring<Guest> first = guests.next();
      first.leave();
      first.item().answer(result, null);
    }
    return result;
  }
}
