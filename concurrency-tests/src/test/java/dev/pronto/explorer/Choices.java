package dev.pronto.explorer;

import java.util.ArrayList;
import java.util.List;

/** A depth-first walk of a tree that is known only by running from its root each time. */
final class Choices {
  private final List<Fork> path = new ArrayList<>();
  private int depth;

  private record Fork(int branches, int taken) {}

  /** Returns which of some branches this run takes: as before along the path, then the first. */
  int choose(int branches) {
    if (branches == 1) {
      return 0;
    }
    if (depth == path.size()) {
      path.add(new Fork(branches, 0));
    }
    return path.get(depth++).taken();
  }

  /** Moves to the next leaf, and returns false if all have been visited. */
  boolean advance() {
    if (depth != path.size()) {
      throw new AssertionError("The program did not repeat itself under the same choices.");
    }
    depth = 0;
    while (!path.isEmpty()) {
      Fork last = path.remove(path.size() - 1);
      if (last.taken() + 1 < last.branches()) {
        path.add(new Fork(last.branches(), last.taken() + 1));
        return true;
      }
    }
    return false;
  }
}
