package dev.pronto;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the values of all its operands, as an array in their order, or the first failure. */
class Gather extends Group {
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
  Object resultOfAll() {
    return slots;
  }

  @Override
  final String describe() {
    return live + " of the " + size + " operands of a zip";
  }
}
