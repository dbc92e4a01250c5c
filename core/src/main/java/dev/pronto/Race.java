package dev.pronto;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the first result of its operands that counts as a win (rule 8). */
final class Race extends Group {
  /** What wins. */
  enum Goal {
    /** A value or a failure. */
    RESULT,
    /** A value. */
    VALUE,
    /** Any end, a cancellation by someone else too, which it gives as an {@link Outcome}. */
    OUTCOME
  }

  private final Goal goal;
  private @Nullable Failure firstFailure;

  private Race(@Nullable Object[] operands, Goal goal) {
    super(operands);
    this.goal = goal;
  }

  static <A extends @Nullable Object> Async<A> of(Collection<? extends Async<?>> all, Goal goal) {
    return new Race(Arguments.contestants(all, "all").toArray(), goal).begin();
  }

  @Override
  void accept(int index, Object result) {
    if (goal == Goal.OUTCOME) {
      decide(Run.outcomeOf(result));
    } else if (result == Failure.CANCELLED) {
      return;
    } else if (goal == Goal.RESULT || !(result instanceof Failure failure)) {
      if (firstFailure != null) {
        keepSiblingFailure(firstFailure);
      }
      decide(result);
    } else if (firstFailure == null) {
      firstFailure = failure;
    } else {
      keepSiblingFailure(failure);
    }
  }

  @Override
  Object resultOfAll() {
    return firstFailure != null ? firstFailure : Failure.CANCELLED;
  }

  @Override
  boolean isRace() {
    return true;
  }

  @Override
  void order(List<Branch> branches) {
    branches.sort((a, b) -> a.index - b.index);
  }

  @Override
  String describe() {
    return live + " of the " + size + " operands of a race";
  }
}
