package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.function.Fn;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Maps up to {@code limit} elements at once and gives the results in their order. */
final class MapPar<A extends @Nullable Object> extends Cursor {
  private final Cursor upstream;
  private final int limit;
  private final Fn<? super A, ? extends Async<?>> f;
  private final InFlight<Signal> inFlight = new InFlight<>();

  /** A wait for each element begun and not yet given, oldest first. Never more than the limit. */
  private final ArrayDeque<Signal> window = new ArrayDeque<>();

  // Why upstream may not be pulled.
  //
  // held        set when upstream gives it and...   cleared
  // a wait      the window is not empty             when it arrives
  // END, ERROR  the window is not empty             never: given once the window is empty
  //
  // With an empty window there is nothing else to do, so upstream's signal is simply passed on.
  private @Nullable Signal held;

  MapPar(Cursor upstream, int limit, Fn<? super A, ? extends Async<?>> f) {
    this.upstream = upstream;
    this.limit = limit;
    this.f = f;
  }

  @Override
  @Nullable Object pull() throws Exception {
    for (Signal arrived; (arrived = inFlight.nextArrived()) != null; ) {
      if (arrived == held) {
        held = null;
      }
    }
    // Fill the window first, so that work goes on while the consumer handles the oldest result.
    for (int turn = 0; turn < BURST && hasRoom(); turn++) {
      Object next = upstream.pull();
      if (next instanceof Signal signal) {
        if (window.isEmpty()) {
          return signal;
        }
        hold(signal);
        continue;
      }
      Async<?> result = returned(f.apply(Cursor.<A>cast(next)), "mapPar");
      if (window.isEmpty() && result.isSettled()) {
        return result.block();
      }
      begin(result);
    }
    Signal oldest = window.peekFirst();
    if (oldest != null && oldest.hasArrived()) {
      return window.removeFirst().value();
    }
    if (hasRoom()) {
      return Signal.SKIP;
    }
    return inFlight.isEmpty() ? held : inFlight.waitForOne();
  }

  private boolean hasRoom() {
    return held == null && window.size() < limit;
  }

  private void hold(Signal signal) {
    if (signal != Signal.SKIP) {
      held = signal;
    }
    if (signal.isWait()) {
      inFlight.add(signal, signal);
    }
  }

  private void begin(Async<?> result) {
    Signal wait = Signal.waitFor(result);
    if (result.isSettled()) {
      wait.arrive(result.block());
    } else {
      inFlight.add(wait, wait);
    }
    window.addLast(wait);
  }

  @Override
  Async<?> release(@Nullable Throwable defect) {
    return inTurn(inFlight.shutdown(defect), () -> upstream.close(defect));
  }
}
