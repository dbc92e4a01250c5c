package dev.pronto;

/** A message to a {@link Driver}. */
interface Mail {
  /** Takes effect, on the thread that holds the driver. It runs no code of the user's. */
  void deliver();
}
