package dev.pronto;

import org.jspecify.annotations.Nullable;

/** Where the core, which keeps results as plain objects, takes the types of its API on trust. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
final class Unchecked {
  private Unchecked() {}

  static <T extends @Nullable Object> T cast(@Nullable Object value) {
    return (T) value;
  }

  /** Returns a field that the caller's state guarantees is set, with no check on a hot path. */
  static <T> T present(@Nullable T value) {
    return value;
  }

  static <E extends Throwable> E rethrow(Throwable cause) throws E {
    throw (E) cause;
  }
}
