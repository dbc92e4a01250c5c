package dev.pronto;

/** Something that can be asked to stop, also by try-with-resources. */
@FunctionalInterface
public interface Cancelable extends AutoCloseable {
  /** Asks this to stop, and returns without waiting for it to. Harmless to repeat. */
  void cancel();

  /** Calls {@link #cancel}. */
  @Override
  default void close() {
    cancel();
  }

  /** Returns a cancelable that has nothing to stop. */
  static Cancelable noop() {
    return () -> {};
  }
}
