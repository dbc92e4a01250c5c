package dev.pronto.function;

/** Code with no argument and no result that may throw. */
@FunctionalInterface
public interface Action {
  /**
   * Runs the code.
   *
   * @throws Exception to fail the result that this function was given to
   */
  void run() throws Exception;
}
