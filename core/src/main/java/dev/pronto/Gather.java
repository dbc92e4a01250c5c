package dev.pronto;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the values of all its operands, as an array in their order, or the first failure. */
class Gather extends Group {
  /** No slot from here on holds a {@link Watch}. */
  private int watchedBelow;

  Gather(@Nullable Object[] operands) {
    super(operands);
  }

  /** Gathers operands, each an {@code Async}, into the array that holds them. */
  static Async<@Nullable Object[]> of(@Nullable Object... operands) {
    return new Gather(operands).begin();
  }

  /** Views gathered values as a list that their many consumers cannot change for one another. */
  static <A extends @Nullable Object> List<A> asList(@Nullable Object[] values) {
    return Unchecked.cast(Collections.unmodifiableList(Arrays.asList(values)));
  }

  @Override
  final void accept(int index, Object result) {
    if (result instanceof Failure) {
      decide(result);
    } else {
      slots[index] = decode(result);
    }
  }

  @Override
  boolean watch(Strand strand, int index, Node operand) {
    // The last operand is the likeliest to be needed as a branch.
    if (cancelling || index == size - 1 || !(operand instanceof Promise promise)) {
      return false;
    }
    Watch watch = new Watch(this, strand.driver, index, promise);
    if (!watch.begin()) {
      return false;
    }
    slots[index] = watch;
    watchedBelow = index + 1;
    return true;
  }

  /** Backwards, so that promises that complete in the order they were made wake this only once. */
  private void endLastWatch() {
    if (slots[--watchedBelow] instanceof Watch watch) {
      watch.end();
    }
  }

  @Override
  final boolean mustWait(Strand strand) {
    while (live == 0 && watchedBelow > 0) {
      endLastWatch();
    }
    return live > 0;
  }

  @Override
  final void cancelOperands() {
    while (watchedBelow > 0) {
      endLastWatch();
    }
    super.cancelOperands();
  }

  @Override
  Object resultOfAll() {
    return slots;
  }

  @Override
  final String describe() {
    return "the operands of a zip";
  }
}
