package dev.pronto.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * One interleaving of a program's threads. A thread runs until it ends, parks or spins, or until it
 * is <em>preempted</em> before a volatile or atomic access. No switch is needed at a plain field,
 * because the race detector shows that none would make a difference.
 */
final class Execution {
  /** Far more than any model takes. */
  private static final int MOST_STEPS = 20_000;

  private static final int STEPS_PRINTED = 400;

  private final Program program;
  private final List<Player> players;
  private final Choices choices;
  private final RaceDetector races;
  private final Semaphore over = new Semaphore(0);
  private final List<Step> trace = new ArrayList<>();
  private int preemptionsLeft;
  private Throwable failure;

  private record Step(Player player, String description) {}

  Execution(Program program, List<Player> players, Choices choices, int preemptions) {
    this.program = program;
    this.players = players;
    this.choices = choices;
    this.races = new RaceDetector(players.size());
    this.preemptionsLeft = preemptions;
  }

  /** Runs the threads and the final checks, and throws a failure with the steps that led to it. */
  void run() {
    for (Player player : players) {
      player.execution = this;
      player.finished = false;
      player.mayUnpark = false;
    }
    passTurn(null);
    over.acquireUninterruptibly();
    if (failure == null) {
      attempt(program::finish);
    }
    if (failure != null) {
      throw new AssertionError(failure + ", after these steps:" + printTrace(), failure);
    }
  }

  void play(Player player) {
    attempt(() -> program.runThread(player.index));
    player.finished = true;
    passTurn(player);
  }

  void access(Player player, Object object, String field, Site site) {
    if (!site.kind().isPlain()) {
      if (preemptionsLeft > 0 && !othersThatCanRun(player).isEmpty() && choices.choose(2) == 1) {
        preemptionsLeft--;
        waitForOthers(player);
      }
      record(player, site.description());
    }
    Site rival = races.access(player.index, object, field, site);
    if (rival != null) {
      record(player, site.description());
      fail("Data race: " + site.description() + ", but another thread " + rival.description());
    }
  }

  void spin(Player player) {
    record(player, "spins");
    if (!othersThatCanRun(player).isEmpty()) {
      waitForOthers(player);
    }
  }

  void park(Player player) {
    record(player, "parks");
    if (!player.mayUnpark) {
      player.parked = true;
      waitForOthers(player);
      player.parked = false;
    }
    player.mayUnpark = false;
  }

  private void record(Player player, String description) {
    trace.add(new Step(player, description));
    if (trace.size() > MOST_STEPS) {
      fail("Livelock: the threads do not end");
      over.release();
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private void waitForOthers(Player player) {
    passTurn(player);
    player.awaitTurn();
  }

  private void passTurn(Player from) {
    List<Player> ready = othersThatCanRun(from);
    if (!ready.isEmpty()) {
      ready.get(choices.choose(ready.size())).giveTurn();
      return;
    }
    if (!players.stream().allMatch(player -> player.finished)) {
      fail("Deadlock: a thread is parked, and no other can run");
    }
    over.release();
  }

  private List<Player> othersThatCanRun(Player self) {
    List<Player> others = new ArrayList<>(players);
    others.removeIf(player -> player == self || !player.canRun());
    return others;
  }

  private void attempt(Runnable part) {
    try {
      part.run();
    } catch (Throwable thrown) {
      failure = failure == null ? thrown : failure;
    }
  }

  private void fail(String message) {
    failure = failure == null ? new AssertionError(message) : failure;
  }

  private String printTrace() {
    StringBuilder text = new StringBuilder();
    Player last = null;
    for (Step step : trace.subList(0, Math.min(trace.size(), STEPS_PRINTED))) {
      if (step.player() != last) {
        last = step.player();
        text.append('\n').append(last.getName());
      }
      text.append("\n    ").append(step.description());
    }
    return text.toString();
  }
}
