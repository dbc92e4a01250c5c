package dev.pronto;

import dev.pronto.internal.Failures;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A leaf that waits for work which another strand is running, on this driver or another. */
final class Guest extends Work implements Mail {
  // seat        the host reads the request   the guest is cancelled
  // null        the Tee                      WITHDRAWN: it goes at once
  // a Tee       impossible                   counts itself out: it goes at once, unless it was the
  //                                          last consumer, which waits for the work's cleanup
  // WITHDRAWN   no change                    impossible
  //
  // G1. The host answers every guest that it seats. A guest looks at the work itself after it has
  //     asked for a seat, so one that came too late needs no answer.
  // G2. A guest that is not the last consumer never waits for the host, which may be busy.
  private volatile @Nullable Object seat;

  private static final Object WITHDRAWN = new Object();

  private static final AtomicReferenceFieldUpdater<Guest, @Nullable Object> SEAT =
      AtomicReferenceFieldUpdater.newUpdater(Guest.class, Object.class, "seat");

  private final Work shared;
  private final Driver host;
  private final Waker waker;

  private volatile @Nullable Object answer;

  /** Written by the host before the answer. */
  private @Nullable Failures cleanupFailures;

  /** Whether it was the last consumer and has asked for the work to be cancelled. */
  private boolean leaving;

  /** Its link among a tee's guests, which only the host touches. */
  @Nullable Ring<Guest> place;

  private Guest(Work shared, Driver host, Waker waker) {
    this.shared = shared;
    this.host = host;
    this.waker = waker;
  }

  /** Makes {@code strand} a consumer of work that {@code host} has claimed. */
  static void join(Strand strand, Work shared, Driver host) {
    Guest guest = new Guest(shared, host, new Waker(strand));
    guest.claim(strand);
    host.post(guest);
  }

  /** Asks for a seat, on the host. */
  @Override
  public void deliver() {
    Object result = shared.result();
    if (result != null) {
      answer(result, null);
    } else if (seat == null) {
      Tee tee = Tee.above(shared.standIn(), host);
      if (SEAT.compareAndSet(this, null, tee)) {
        tee.admit(this);
      }
    }
  }

  /** Runs on the host. */
  void answer(Object result, @Nullable Failures failures) {
    cleanupFailures = failures;
    answer = result;
    waker.run();
  }

  @Override
  @Nullable Object proceed(Strand strand, @Nullable Object input) {
    waker.take(strand);
    Object result = answer;
    if (result != null) {
      strand.keep(cleanupFailures);
    } else if (leaving) {
      return null;
    } else if ((result = shared.result()) == null && strand.isCancelled()) {
      result = leave();
    }
    if (result == null) {
      return null;
    }
    waker.close();
    return strand.see(result);
  }

  private @Nullable Object leave() {
    if (SEAT.compareAndSet(this, null, WITHDRAWN)) {
      return Failure.STOPPED;
    }
    Tee tee = (Tee) Unchecked.present(seat);
    boolean last = tee.countOut();
    leaving = last;
    host.post(() -> tee.remove(this, last));
    return last ? null : Failure.STOPPED;
  }

  @Override
  String describe() {
    return "a value that is being driven elsewhere";
  }
}
