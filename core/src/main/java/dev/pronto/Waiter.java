package dev.pronto;

/** Something that waits on a {@link Promise}. */
interface Waiter {
  /** Called once, on the settling thread, when the result is there. It must not throw. */
  void wake();
}
