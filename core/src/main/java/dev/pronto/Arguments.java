package dev.pronto;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks of collections that are passed in, made before any of their members is touched. */
final class Arguments {
  private Arguments() {}

  /** Returns a copy of {@code items}, having checked that none is null. */
  static @Nullable Object[] toArray(Iterable<?> items, String name) {
    requireNonNull(items, name);
    if (!(items instanceof Collection<?> collection)) {
      ArrayList<@Nullable Object> gathered = new ArrayList<>();
      items.forEach(gathered::add);
      return toArray(gathered, name);
    }
    @Nullable Object[] copy = collection.toArray();
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] == null) {
        throw new NullPointerException(name + " holds null at index " + i);
      }
    }
    // A collection may break its contract, and give an array that cannot hold other things.
    return copy.getClass() == Object[].class
        ? copy
        : Arrays.copyOf(copy, copy.length, Object[].class);
  }

  static <T> List<T> copyOf(Iterable<? extends T> items, String name) {
    return Unchecked.cast(Arrays.asList(toArray(items, name)));
  }

  /** Copies the operands of a race, of which there must be at least one. */
  static @Nullable Object[] contestants(Iterable<?> items, String name) {
    @Nullable Object[] copy = toArray(items, name);
    if (copy.length == 0) {
      throw new IllegalArgumentException(
          name + " is empty, and a race of nothing would never end. Pass at least one operand.");
    }
    return copy;
  }
}
