package dev.pronto.stream;

import dev.pronto.Async;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pulls in turn from up to {@code limit} streams, which an outer stream supplies. */
final class Merge extends Cursor {
  // Where a cursor is, and where its pull sends it.
  //
  // cursor   place     element          SKIP    wait       END
  // inner    ready     ready            ready   inFlight   closed: gone, or inFlight if that waits
  // outer    ready     opens an inner   ready   inFlight   gone
  // either   inFlight  not pulled; ready when its wait arrives
  // outer    paused    not pulled while limit inners are open; ready when one is gone
  //
  // A cursor always joins the back of ready, so none is pulled twice while another could be pulled.
  // It stays at the front while it is pulled, so that one which throws is still found and closed.
  // An ERROR from any of them ends the run.
  private final ArrayDeque<Cursor> ready = new ArrayDeque<>();
  private final InFlight<Cursor> inFlight = new InFlight<>();
  private final Cursor outer;
  private final int limit;
  private int open;

  Merge(Cursor outer, int limit) {
    this.outer = outer;
    this.limit = limit;
    ready.addLast(outer);
  }

  @Override
  @Nullable Object pull() throws Exception {
    for (Cursor arrived; (arrived = inFlight.nextArrived()) != null; ) {
      ready.addLast(arrived);
    }
    Cursor cursor = ready.peekFirst();
    if (cursor == null) {
      return inFlight.isEmpty() ? Signal.END : inFlight.waitForOne();
    }
    if (cursor == outer) {
      return openInners();
    }
    Object next = cursor.pull();
    if (next instanceof Signal signal) {
      return signal == Signal.END ? retire(cursor) : follow(signal);
    }
    ready.addLast(ready.removeFirst());
    return next;
  }

  private Signal openInners() throws Exception {
    for (int turn = 0; turn < BURST; turn++) {
      Object next = outer.pull();
      if (next instanceof Signal signal) {
        return follow(signal);
      }
      ready.addLast(open(cast(next), "mergeAll"));
      if (++open == limit) {
        ready.removeFirst();
        return Signal.SKIP;
      }
    }
    return follow(Signal.SKIP);
  }

  /** Moves the cursor at the front to where its signal sends it. */
  private Signal follow(Signal signal) {
    Cursor cursor = ready.removeFirst();
    if (signal == Signal.END) {
      return Signal.SKIP;
    }
    if (signal.isWait()) {
      inFlight.add(signal, cursor);
      return Signal.SKIP;
    }
    ready.addLast(cursor);
    return signal;
  }

  private Signal retire(Cursor inner) {
    Async<?> closing = inner.close(null);
    if (!closing.isSettled()) {
      return follow(Signal.waitFor(closing));
    }
    closing.block();
    if (open-- == limit) {
      ready.addLast(outer);
    }
    return follow(Signal.END);
  }

  @Override
  Async<?> release(@Nullable Throwable defect) {
    // The outer is closed last, as inners may use what it holds.
    return inTurn(
        inTurn(inFlight.shutdown(defect), () -> closeInners(defect)), () -> outer.close(defect));
  }

  private Async<?> closeInners(@Nullable Throwable defect) {
    List<Cursor> cursors = inFlight.owners();
    cursors.addAll(ready);
    List<Async<?>> closings = new ArrayList<>();
    for (Cursor cursor : cursors) {
      if (cursor != outer) {
        closings.add(cursor.close(defect));
      }
    }
    return Async.collectAll(closings);
  }
}
