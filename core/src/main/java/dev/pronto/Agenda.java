package dev.pronto;

import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a driver advances its strands, and the rest of its state that a simple run
 * does without.
 *
 * <p>Wakes are taken in batches, in the order they came. All that follows from one wake, such as a
 * group learning of it and cancelling the other operands, is done before the next. That is what
 * lets the first operand of a race to produce a result win before another is advanced (rule 8).
 */
final class Agenda {
  /** The rest of the batch, and above it the consequences of the current wake. Last goes first. */
  private final ArrayList<Strand> stack = new ArrayList<>();

  /** The next batch. */
  private final ArrayList<Strand> woken = new ArrayList<>();

  /** Strands that could have gone on, and follow the next batch. */
  private final ArrayList<Strand> aside = new ArrayList<>();

  /** Whether the order of the next batch could decide a race. */
  private boolean contested;

  /** How many {@link Tee}s are on the driver's strands. */
  int tees;

  /** How many it has ever had. */
  int teesAdded;

  @Nullable Throwable rejection;

  /** Where the failures of a cancelled run's cleanup go. */
  @Nullable Consumer<? super Throwable> cancelReporter;

  boolean isEmpty() {
    return stack.isEmpty() && !hasWoken();
  }

  boolean hasWoken() {
    return !woken.isEmpty() || !aside.isEmpty();
  }

  void runNext(Strand strand) {
    stack.add(strand);
  }

  void runLater(Strand strand) {
    woken.add(strand);
    // A group's own wake, such as a deadline, is a rival of its operands.
    contested |= strand.hasRival() || strand.top instanceof Group;
  }

  /** Has a strand follow the next batch, so that it wins no tie with those it makes way for. */
  void runLast(Strand strand) {
    aside.add(strand);
  }

  /** Removes the next strand. There must be one. */
  Strand take() {
    if (stack.isEmpty()) {
      pushInOrder(aside);
      if (contested && woken.size() > 1) {
        TieBreak.push(woken, stack);
        woken.clear();
      }
      pushInOrder(woken);
      contested = false;
    }
    return stack.remove(stack.size() - 1);
  }

  @SuppressWarnings("NonApiType") // The exact type spares a hot loop its interface calls.
  private void pushInOrder(ArrayList<Strand> strands) {
    for (int i = strands.size() - 1; i >= 0; i--) {
      stack.add(strands.remove(i));
    }
  }
}
