package dev.pronto.spi;

/**
 * All that the core knows of a platform. The core calls these methods from any thread, and the
 * tasks it hands over do not throw.
 */
public interface Scheduler {
  /** How many steps a task takes before it lets others go, unless {@link #endsTurn} says. */
  int STEPS_PER_TURN = 1024;

  /**
   * Runs a task soon, after those already waiting. What the caller did before this call must be
   * visible to the task. Throwing rejects the task, which cancels the run it belongs to.
   *
   * @param task a turn of one run, which never blocks
   */
  void execute(Runnable task);

  /**
   * Runs a task once other runs and the host's own work, such as I/O, have had a turn.
   *
   * @param task a wake-up, which runs no code of the user's
   */
  default void yieldToHost(Runnable task) {
    execute(task);
  }

  /**
   * Runs code that may block, where it holds up no task.
   *
   * @param body the code
   */
  void executeBlocking(Runnable body);

  /**
   * Reads the clock, which never goes back.
   *
   * @return nanoseconds since some moment in the past; never negative
   */
  long nanoTime();

  /**
   * Sets a timer.
   *
   * @param deadline when to fire, on the clock of {@link #nanoTime}; it may be past, or as late as
   *     {@link Long#MAX_VALUE}
   * @param wake a wake-up, which runs no code of the user's but may call {@link #execute}
   * @return the means to drop the timer
   */
  Timer setTimer(long deadline, Runnable wake);

  /**
   * Prepares the calling thread to wait inside {@code block}.
   *
   * @return a parker for this thread
   */
  Parker parker();

  /**
   * Captures the caller's context, such as a trace.
   *
   * @return a scheduler like this one whose tasks and blocking bodies run in that context
   */
  default Scheduler withCallerContext() {
    return this;
  }

  /**
   * Reports a failure that has no one else to go to.
   *
   * @param failure the failure
   */
  void report(Throwable failure);

  /**
   * Runs an action after an object has been garbage-collected, if the platform can tell.
   *
   * @param watched the object, which must not be kept alive
   * @param failure what the action holds, whose stack trace must not keep {@code watched} alive
   * @param action the action
   */
  default void onCollected(Object watched, Throwable failure, Runnable action) {}

  /**
   * Counts one step, a resumption or a poll, and decides whether the task should make way. If it
   * has more to do, it then hands itself to {@link #execute} again.
   *
   * @param steps the steps that the calling task has taken, this one included
   * @return whether the task's turn is over
   */
  default boolean endsTurn(int steps) {
    return steps >= STEPS_PER_TURN;
  }

  /**
   * Notes, on the thread that starts it, a run that has work to do.
   *
   * @param run the run, whose {@code toString} says what it waits on
   */
  default void runStarted(Object run) {}

  /**
   * Notes that a run given to {@link #runStarted} has its outcome.
   *
   * @param run the run
   */
  default void runEnded(Object run) {}

  /** A timer that has been set. */
  @FunctionalInterface
  interface Timer {
    /** Releases the timer and its wake-up. Harmless once the timer has fired or been dropped. */
    void drop();
  }

  /** Lets one thread wait. That thread calls every method but {@link #unpark}. */
  interface Parker {
    /**
     * Waits for {@link #unpark} or an interrupt. It may return early.
     *
     * @throws IllegalStateException if waiting is impossible here
     */
    void park();

    /** Ends the current wait, or else the next one. */
    void unpark();

    /**
     * Clears the thread's interrupt flag.
     *
     * @return whether it was set
     */
    default boolean takeInterrupt() {
      return false;
    }

    /** Sets the flag that {@link #takeInterrupt} cleared. */
    default void restoreInterrupt() {}
  }
}
