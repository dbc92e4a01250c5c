package dev.pronto.explorer;

import java.util.concurrent.Semaphore;

/**
 * One thread of a program, reused from one {@link Execution} to the next. Only the player whose
 * turn it is runs, so the fields of all of them need no lock.
 */
final class Player extends Thread {
  final int index;
  private final Semaphore turn = new Semaphore(0);

  /** Null tells the thread to end. */
  Execution execution;

  boolean finished;
  boolean parked;
  boolean mayUnpark;

  /** Class initialisers on this stack. The JVM orders them, and they run only once. */
  int initialisers;

  Player(int index) {
    super("thread " + (index + 1));
    this.index = index;
    setDaemon(true); // A hang is reported, and its threads are left where they are.
  }

  boolean canRun() {
    return !finished && (!parked || mayUnpark);
  }

  void giveTurn() {
    turn.release();
  }

  void awaitTurn() {
    turn.acquireUninterruptibly();
  }

  @Override
  public void run() {
    for (awaitTurn(); execution != null; awaitTurn()) {
      execution.play(this);
    }
  }
}
