package dev.pronto;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Checks of collections that are passed in, made before any of their members is touched. */
final class Arguments {
  private Arguments() {}

  /** Returns a copy of {@code items}, having checked that none is null. */
  static <T> List<T> copyOf(Iterable<? extends T> items, String name) {
    requireNonNull(items, name);
    ArrayList<T> copy;
    if (items instanceof Collection<? extends T> collection) {
      copy = new ArrayList<>(collection);
    } else {
      copy = new ArrayList<>();
      items.forEach(copy::add);
    }
    for (int i = 0; i < copy.size(); i++) {
      if (copy.get(i) == null) {
        throw new NullPointerException(name + " holds null at index " + i);
      }
    }
    return copy;
  }

  /** Does the same for the operands of a race, of which there must be some. */
  static <T> List<T> contestants(Iterable<? extends T> items, String name) {
    List<T> copy = copyOf(items, name);
    if (copy.isEmpty()) {
      throw new IllegalArgumentException(
          name + " is empty, and a race of nothing would never end. Pass at least one operand.");
    }
    return copy;
  }
}
