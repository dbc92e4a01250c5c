package dev.pronto.spi;

/** A service that supplies the default scheduler. The first active provider is used. */
public interface Platform {
  /**
   * Finds the platform that the program is running on.
   *
   * @return that platform, or with no platform jar one whose scheduler says which to add
   */
  static Platform active() {
    return Platforms.ACTIVE;
  }

  /**
   * Tells the platforms on one class path apart.
   *
   * @return whether the program is running on this platform
   */
  boolean isActive();

  /**
   * Gives the platform's own scheduler.
   *
   * @return the same scheduler at every call
   */
  Scheduler scheduler();

  /**
   * Pauses a thread that is waiting for another to finish a few instructions.
   *
   * @param attempts how many times it has already looked
   */
  default void backOff(int attempts) {}
}
