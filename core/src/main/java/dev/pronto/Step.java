package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/** A function kept until its source settles. */
final class Step extends Work {
  /** Applies the function to a value. */
  static final byte MAP = 0;

  /** Hands over to what the function makes of a value. */
  static final byte FLAT_MAP = 1;

  /** Hands over to what the function makes of a failure's cause. */
  static final byte RECOVER = 2;

  /** Hands over to what the function makes of any result, without observing a failure. */
  static final byte AFTER = 3;

  // Not final: on Arm, JDK 17 ends a constructor that sets a final field with a full fence.
  private byte kind;
  private @Nullable Fn<?, ?> function;

  Step(Node source, byte kind, Fn<?, ?> function) {
    this.kind = kind;
    this.function = function;
    stackOn(source);
  }

  /** Returns the result of {@code source}, or if it is pending a step that waits for its value. */
  static Object onValue(Node source, byte kind, Fn<?, ?> function) {
    Object result = source.result();
    return result != null ? result : new Step(source, kind, function);
  }

  @Override
  @Nullable Object proceed(Strand strand, @Nullable Object input) throws Exception {
    Object result = present(input);
    Fn<@Nullable Object, @Nullable Object> f = Unchecked.cast(function);
    function = null;
    Object argument = decode(result);
    if (result instanceof Failure failure) {
      if (kind < RECOVER || failure == Failure.STOPPED) {
        if ((Object) f instanceof Sequel<?> sequel) {
          forwarding = true;
          return strand.waitOn(sequel.skip(failure));
        }
        return failure;
      }
      argument = kind == RECOVER ? failure.cause() : null;
    } else if (kind == RECOVER) {
      return result;
    }
    Object output = f.apply(argument);
    return kind == MAP ? encode(output) : handOver(strand, (Async<?>) output);
  }
}
