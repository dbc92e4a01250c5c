package dev.pronto;

import org.jspecify.annotations.Nullable;

/** A wait with no state, at which a cancelled strand stops. */
final class Checkpoint extends Node {
  /** Lets any other strand straight through. */
  static final Checkpoint OPEN = new Checkpoint(NULL);

  /** Holds any other strand for ever. */
  static final Checkpoint NEVER = new Checkpoint(null);

  private final @Nullable Object resultIfLive;

  private Checkpoint(@Nullable Object resultIfLive) {
    this.resultIfLive = resultIfLive;
  }

  @Override
  @Nullable Object await(Strand strand) {
    return strand.isCancelled() ? Failure.STOPPED : resultIfLive;
  }

  @Override
  boolean ignoresCancellation() {
    return true;
  }

  @Override
  String describe() {
    return resultIfLive == null ? "Async.never()" : "its turn";
  }
}
