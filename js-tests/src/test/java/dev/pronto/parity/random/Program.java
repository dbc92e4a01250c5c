package dev.pronto.parity.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program as a tree. No node is evaluated twice: a loop has one part for each of its turns.
 *
 * @param id names this node's value, failure and events
 * @param delay how long it waits, if it does, in nanoseconds; too fine for two to tie by chance
 */
record Program(Op op, int id, int delay, List<Program> parts) {
  private static final List<Op> LEAVES =
      Stream.of(Op.values()).filter(op -> op.parts == 0).toList();

  /** Operators that make cancellation interesting are drawn more often than the rest. */
  private static final List<Op> BRANCHES =
      Stream.concat(
              Stream.of(Op.values()).filter(op -> op.parts > 0),
              Stream.of(
                  Op.ENSURING,
                  Op.ENSURING,
                  Op.UNCANCELABLE,
                  Op.TIMEOUT,
                  Op.TIMEOUT,
                  Op.SHARE,
                  Op.SHARE,
                  Op.ZIP,
                  Op.CATCH_ALL,
                  Op.FLAT_MAP,
                  Op.RECOVER))
          .toList();

  static Program random(int seed) {
    var maker = new Maker(seed, 1);
    return maker.tree(2 + maker.dice.roll(4), false);
  }

  Program part(int index) {
    return parts.get(index);
  }

  /**
   * This program with waits added wherever two things could happen at one instant in an order that
   * the contract does not fix, so that {@link Model} can say exactly what it does. Operators that
   * are all about such an order give way to their nearest kin.
   */
  Program spacedOut() {
    return spacedOut(new Maker(delay, 1_000));
  }

  private Program spacedOut(Maker maker) {
    Program spaced = mapParts(part -> part.spacedOut(maker));
    if (op.startsItsParts()) {
      spaced = spaced.mapParts(part -> maker.node(Op.FLAT_MAP, maker.node(Op.SLEEP), part));
    }
    return switch (op) {
      case YIELD, BODY -> maker.node(Op.SLEEP);
      case MUTEX, CHANNEL -> new Program(Op.ZIP, id, delay, spaced.parts);
      case SHARED ->
          maker.node(
              Op.FLAT_MAP,
              maker.node(Op.SLEEP),
              maker.node(Op.ENSURING, this, maker.node(Op.SLEEP)));
      default -> {
        if (op.startsItsParts() || op == Op.SHARE_STARTED) {
          // Joining another run takes a task or two, in which a rival could go first.
          yield maker.node(Op.DEFER, maker.node(Op.ENSURING, spaced, maker.node(Op.SLEEP)));
        }
        yield op.isLoop() ? maker.node(Op.DEFER, spaced) : spaced;
      }
    };
  }

  /** This program with no cleanup that can fail, for schedulers whose reports cannot be read. */
  Program withQuietCleanup() {
    List<Program> quiet = new ArrayList<>(mapParts(Program::withQuietCleanup).parts);
    if (op == Op.ENSURING || op == Op.ON_CANCEL || op == Op.USING || op == Op.AWAIT_FINALLY) {
      quiet.add(new Program(Op.RECOVER, -id, delay, List.of(quiet.remove(quiet.size() - 1))));
    }
    return new Program(op, id, delay, quiet);
  }

  /** The programs that are one cut smaller than this one. */
  List<Program> smaller() {
    List<Program> smaller = new ArrayList<>(parts);
    if (op != Op.SUCCEED) {
      smaller.add(new Program(Op.SUCCEED, id, delay, List.of()));
    }
    for (Program part : parts) {
      for (Program cut : part.smaller()) {
        smaller.add(mapParts(each -> each.id == part.id ? cut : each));
      }
    }
    return smaller;
  }

  private Program mapParts(UnaryOperator<Program> change) {
    return new Program(op, id, delay, parts.stream().map(change).toList());
  }

  @Override
  public String toString() {
    return op
        + "#"
        + id
        + (parts.isEmpty()
            ? ""
            : parts.stream().map(Program::toString).collect(Collectors.joining(", ", "(", ")")));
  }

  private static final class Maker {
    private final Dice dice;
    private int nextId;

    Maker(int seed, int firstId) {
      dice = new Dice(seed);
      nextId = firstId;
    }

    Program tree(int depth, boolean sharing) {
      if (depth == 0 || dice.roll(8) == 0) {
        return node(
            sharing && dice.roll(2) == 0 ? Op.SHARED : LEAVES.get(dice.roll(LEAVES.size())));
      }
      Op op = BRANCHES.get(dice.roll(BRANCHES.size()));
      var parts = new Program[op.parts];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = tree(depth - 1, sharing || (op.shares() && i == 1));
      }
      return node(op, parts);
    }

    Program node(Op op, Program... parts) {
      return new Program(op, nextId++, 1 + dice.roll(1 << 30), List.of(parts));
    }
  }
}
