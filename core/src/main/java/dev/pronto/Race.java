package dev.pronto;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the first result of its operands, or the first value (rule 8). */
final class Race extends Group {
  private final boolean needsValue;
  private @Nullable Failure firstFailure;

  private Race(@Nullable Object[] operands, boolean needsValue) {
    super(operands);
    this.needsValue = needsValue;
  }

  static <A extends @Nullable Object> Async<A> of(
      Collection<? extends Async<?>> all, boolean needsValue) {
    return new Race(Arguments.contestants(all, "all").toArray(), needsValue).begin();
  }

  @Override
  void accept(int index, Object result) {
    if (result == Failure.CANCELLED) {
      return;
    }
    if (!needsValue || !(result instanceof Failure failure)) {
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
