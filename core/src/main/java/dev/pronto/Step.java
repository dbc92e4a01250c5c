package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/**
 * A function kept until its source settles.
 *
 * <p>Steps stacked on one another form a chain, which is claimed with one atomic operation. The
 * first driver takes the chain's head, marks each step from its own down to the head, and then
 * marks the head. So while the head is free, all steps above it are; and once the head has a
 * driver, a step that is still free is on a branch, where drivers compete for it alone.
 */
final class Step extends Work {
  /** Applies the function to a value. */
  static final byte MAP = 0;

  /** Hands over to what the function makes of a value. */
  static final byte FLAT_MAP = 1;

  /** Hands over to what the function makes of a failure's cause. */
  static final byte RECOVER = 2;

  /** Hands over to what the function makes of any result, without observing a failure. */
  static final byte AFTER = 3;

  private final byte kind;
  private @Nullable Fn<?, ?> function;

  /** The lowest step of the chain, or null once this step is claimed. Read racily. */
  private @Nullable Step head;

  Step(Node source, byte kind, Fn<?, ?> function) {
    this.source = source;
    this.kind = kind;
    this.function = function;
    Step below = source instanceof Step step ? step.head : null;
    this.head = below == null ? this : below;
  }

  /** Returns the result of {@code source}, or if it is pending a step that waits for its value. */
  static Object onValue(Node source, byte kind, Fn<?, ?> function) {
    Object result = source.result();
    return result != null ? result : new Step(source, kind, function);
  }

  @Override
  boolean claim(Strand strand) {
    Step first = head;
    if (first == null) {
      return false;
    }
    if (first != this) {
      if (first.tryOwn(CLAIMING)) {
        markDownTo(first, strand);
        return true;
      }
      first.awaitOwner();
    }
    if (!super.claim(strand)) {
      return false;
    }
    head = null;
    return true;
  }

  private void markDownTo(Step first, Strand strand) {
    Driver driver = strand.driver;
    Work above = strand.top;
    Step step = this;
    while (step != first) {
      Step below = (Step) present(step.source);
      step.setOwner(driver);
      step.head = null;
      step.source = null;
      step.up = above;
      above = step;
      step = below;
    }
    first.setOwner(driver);
    first.head = null;
    strand.top = above;
    strand.push(first);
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
