package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.function.Check;
import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/**
 * The loop behind {@code iterate}, {@code retry} and {@link Each}, in constant stack and memory.
 */
final class Loop<S extends @Nullable Object> extends Work {
  /** Settled turns between checkpoints, which is where a driver counts steps and makes way. */
  private static final int TURNS_PER_CHECKPOINT = 16;

  private @Nullable Check<? super S> goOn;
  private @Nullable Fn<? super S, ? extends Async<?>> next;

  /** The state that passed the test, while the loop waits at a checkpoint. */
  private @Nullable Object held;

  private Loop(Check<? super S> goOn, Fn<? super S, ? extends Async<?>> next) {
    this.goOn = goOn;
    this.next = next;
  }

  static <S extends @Nullable Object> Async<S> iterate(
      S first, Check<? super S> goOn, Fn<? super S, ? extends Async<?>> next) {
    Loop<S> loop = new Loop<>(goOn, next);
    Object result = loop.turn(null, encode(first));
    return result == null ? Carrier.of(loop) : Carrier.ofResult(result);
  }

  @Override
  @Nullable Object proceed(Strand strand, @Nullable Object input) {
    Object result = turn(strand, present(input));
    if (result == null) {
      strand.waitOn(present(source));
      source = null;
    } else {
      goOn = null;
      next = null;
      held = null;
    }
    return result;
  }

  /** Takes turns. Returns the final result, or null with {@link #source} to wait on. */
  private @Nullable Object turn(@Nullable Strand strand, Object result) {
    try {
      for (int turns = 1; !(result instanceof Failure); turns++) {
        boolean tested = held != null;
        S state = Unchecked.cast(decode(held != null ? held : result));
        held = null;
        if (!tested && !present(goOn).test(state)) {
          break;
        }
        if (!tested && strand != null && (turns > TURNS_PER_CHECKPOINT || strand.isDisturbed())) {
          held = result;
          source = Checkpoint.OPEN;
          return null;
        }
        Async<?> following = Carrier.returned(present(next).apply(state));
        Object arrived = Carrier.resultOf(following);
        if (arrived == null) {
          source = Carrier.nodeOf(following);
          return null;
        }
        result = Failure.seenFromOutside(arrived);
      }
      return result;
    } catch (Throwable thrown) {
      return new Failure(thrown);
    }
  }
}
