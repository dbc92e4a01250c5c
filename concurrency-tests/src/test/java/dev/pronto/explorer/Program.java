package dev.pronto.explorer;

/** A few threads and what must hold after them. It must be deterministic but for their order. */
public interface Program {
  /** Makes the starting state, and returns the number of threads. */
  int setUp();

  void runThread(int index);

  /** Checks the state that the threads have left. */
  void finish();
}
