package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Selected;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The waits of a concurrent stage, which make progress on a selector whether or not the stage is
 * being pulled. The failure of any of them is thrown from {@link #nextArrived}, or fails {@link
 * #waitForOne}.
 *
 * @param <T> what the stage wants back when a wait arrives
 */
final class InFlight<T> {
  private static final class Slot<T> {
    final int index;
    @Nullable Signal wait;
    @Nullable T owner;
    @Nullable Slot<T> nextIdle;

    Slot(int index) {
      this.index = index;
    }
  }

  // Slots are reused, so there are only as many as were ever busy at once.
  private final ArrayList<Slot<T>> slots = new ArrayList<>();
  private @Nullable Slot<T> idle;
  private int busy;
  private @Nullable AsyncSelector<@Nullable Object> selector;
  private @Nullable Signal selecting;

  boolean isEmpty() {
    return busy == 0;
  }

  /** Drives what {@code wait} is for. */
  void add(Signal wait, T owner) {
    Slot<T> slot = idle;
    if (slot == null) {
      slot = new Slot<>(slots.size());
      slots.add(slot);
    }
    idle = slot.nextIdle;
    slot.wait = wait;
    slot.owner = owner;
    busy++;
    selector().replace(slot.index, wait::awaited);
  }

  /** Marks one finished wait as arrived and gives its owner; null if none has finished. */
  @Nullable T nextArrived() {
    if (busy == 0) {
      return null;
    }
    Selected<?> finished =
        selecting != null && selecting.hasArrived()
            ? Cursor.cast(selecting.value())
            : selector().trySelect();
    selecting = null;
    if (finished == null) {
      return null;
    }
    Slot<T> slot = slots.get(finished.index());
    Cursor.<Signal>cast(slot.wait).arrive(finished.value());
    T owner = slot.owner;
    slot.wait = null;
    slot.owner = null;
    slot.nextIdle = idle;
    idle = slot;
    busy--;
    return owner;
  }

  /** A wait after which {@link #nextArrived} has something to give. */
  Signal waitForOne() {
    selecting = Signal.repeatableWaitFor(selector().select());
    return selecting;
  }

  /** A new list of the owners whose waits have not arrived. */
  List<T> owners() {
    List<T> owners = new ArrayList<>();
    for (Slot<T> slot : slots) {
      if (slot.owner != null) {
        owners.add(slot.owner);
      }
    }
    return owners;
  }

  /** Cancels every wait and joins its cleanup. Those that failed are suppressed on the defect. */
  Async<?> shutdown(@Nullable Throwable defect) {
    Async<?> stopped = selector == null ? Async.done() : selector.shutdown();
    return defect == null ? stopped : stopped.ensuring(() -> suppressFailuresOn(defect));
  }

  /** Of settled values, collectAll suppresses the later failures on the first (rule 19). */
  private Async<?> suppressFailuresOn(Throwable defect) {
    List<Async<?>> ended = new ArrayList<>();
    ended.add(Async.fail(defect));
    for (Slot<T> slot : slots) {
      if (slot.wait != null && slot.wait.awaited().isSettled()) {
        ended.add(slot.wait.awaited());
      }
    }
    return Async.collectAll(ended).either();
  }

  private AsyncSelector<@Nullable Object> selector() {
    if (selector == null) {
      selector = Async.selector(Integer.MAX_VALUE);
    }
    return selector;
  }
}
