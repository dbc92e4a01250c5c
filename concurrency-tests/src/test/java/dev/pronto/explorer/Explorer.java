package dev.pronto.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs a program in every interleaving that preempts its threads at most a given number of times,
 * and fails on a throw, a hang or a data race.
 *
 * <p>It sees the fields of classes under {@code dev.pronto}, the JDK's atomics, {@code
 * ConcurrentLinkedQueue}, spinning and parking. It does not see arrays, static fields, other
 * collections or monitors, and it treats {@code lazySet} as a volatile write.
 */
public final class Explorer {
  static {
    Instrumenter.install();
  }

  private Explorer() {}

  /** Explores those with the fewest preemptions first, so that a failure has a simple trace. */
  public static void explore(Supplier<Program> programs, int preemptions) {
    List<Player> players = new ArrayList<>();
    for (int bound = 0; bound <= preemptions; bound++) {
      Choices choices = new Choices();
      do {
        Program program = programs.get();
        for (int threads = program.setUp(); players.size() < threads; ) {
          Player player = new Player(players.size());
          players.add(player);
          player.start();
        }
        new Execution(program, players, choices, bound).run();
      } while (choices.advance());
    }
    for (Player player : players) {
      player.execution = null;
      player.giveTurn();
    }
    Instrumenter.assertNoFailure();
  }
}
