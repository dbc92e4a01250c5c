package dev.pronto.parity.core;

import dev.pronto.Async;

/** A failure that a test causes on purpose. It is checked, as any function may throw those. */
final class Boom extends Exception {
  private static final long serialVersionUID = 1;

  Boom(String message) {
    super(message);
  }

  static <A> Async<A> fail(String message) {
    return Async.fail(new Boom(message));
  }

  /** Throws, where an expression is due. */
  @SuppressWarnings({"DoNotCallSuggester", "TypeParameterUnusedInFormals"}) // It never returns.
  static <A> A raise(String message) throws Boom {
    throw new Boom(message);
  }
}
