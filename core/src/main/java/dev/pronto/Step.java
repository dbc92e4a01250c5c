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

  /** Applies the function to the result itself, which does not observe a failure. */
  static final byte FOLD = 3;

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
    if (!(result instanceof Failure failure)) {
      return switch (kind) {
        case MAP -> encode(f.apply(decode(result)));
        case FLAT_MAP -> handOver(strand, (Async<?>) f.apply(decode(result)));
        case FOLD -> encode(f.apply(result));
        default -> result;
      };
    }
    if (kind < RECOVER || failure == Failure.STOPPED) {
      if ((Object) f instanceof Sequel<?> sequel) {
        forwarding = true;
        return strand.waitOn(sequel.skip(failure));
      }
      return failure;
    }
    return kind == FOLD
        ? encode(f.apply(failure))
        : handOver(strand, (Async<?>) f.apply(failure.cause()));
  }
}
