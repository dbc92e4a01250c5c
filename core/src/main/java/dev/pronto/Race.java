package dev.pronto;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Takes the first result of its operands that counts as a win (rule 8). */
final class Race extends Group {
  /** What wins. */
  enum Goal {
    /** A value or a failure. */
    RESULT,
    /** The same, with the value of the first operand on the left and of the second on the right. */
    EITHER,
    /** A value. */
    VALUE,
    /** Any end, a cancellation by someone else too, which it gives as an {@link Outcome}. */
    OUTCOME,
    /** Any end, for which it gives the index. */
    INDEX_OF_END,
    /** A value, for which it gives the index, or an empty one if there is none. */
    INDEX_OF_VALUE
  }

  private Goal goal;
  private @Nullable Failure firstFailure;

  private Race(@Nullable Object[] operands, Goal goal) {
    super(operands);
    this.goal = goal;
  }

  /** Races operands, each an {@code Async}, in an array that it takes over. */
  static <A extends @Nullable Object> Async<A> of(@Nullable Object[] operands, Goal goal) {
    return new Race(operands, goal).begin();
  }

  @Override
  void accept(int index, Object result) {
    if (result instanceof Failure failure && !wins(failure)) {
      if (firstFailure != null) {
        keepSiblingFailure(failure);
      } else if (failure != Failure.CANCELLED) {
        firstFailure = failure;
      }
      return;
    }
    dropFirstFailure();
    decide(prize(index, result));
  }

  private boolean wins(Failure failure) {
    return goal == Goal.OUTCOME
        || goal == Goal.INDEX_OF_END
        || ((goal == Goal.RESULT || goal == Goal.EITHER) && failure != Failure.CANCELLED);
  }

  private Object prize(int index, Object result) {
    if (goal == Goal.OUTCOME) {
      return Run.outcomeOf(result);
    }
    if (givesIndex()) {
      return goal == Goal.INDEX_OF_END ? (Object) index : OptionalInt.of(index);
    }
    if (goal != Goal.EITHER || result instanceof Failure) {
      return result;
    }
    Object value = decode(result);
    return index == 0 ? new Either.Left<>(value) : new Either.Right<>(value);
  }

  private boolean givesIndex() {
    return goal == Goal.INDEX_OF_END || goal == Goal.INDEX_OF_VALUE;
  }

  @Override
  void keepSiblingFailure(Failure failure) {
    // The caller of a race for an index still has the handles, and may never look at them.
    if (!givesIndex()) {
      super.keepSiblingFailure(failure);
    }
  }

  private void dropFirstFailure() {
    if (firstFailure != null) {
      keepSiblingFailure(firstFailure);
    }
  }

  @Override
  Object resultOfAll() {
    if (goal == Goal.INDEX_OF_VALUE) {
      return OptionalInt.empty();
    }
    return firstFailure != null ? firstFailure : Failure.CANCELLED;
  }

  @Override
  Object resultIfCutShort() {
    dropFirstFailure();
    return Failure.STOPPED;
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
    return "the operands of a race";
  }
}
