package dev.pronto.stream;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.function.Fn2;
import org.jspecify.annotations.Nullable;

/** The one terminal: pulls a cursor to its end, waiting where it says to. */
final class Fold<
    E extends @Nullable Object, A extends @Nullable Object, Z extends @Nullable Object> {
  /** How many pulls may pass without a wait before other work, and a cancel, get their turn. */
  static final int PULLS_PER_TURN = 1024;

  private final Cursor cursor;
  private final Fn2<? super Z, ? super A, ? extends Z> f;
  private Z folded;

  Fold(Cursor cursor, Z zero, Fn2<? super Z, ? super A, ? extends Z> f) {
    this.cursor = cursor;
    this.folded = zero;
    this.f = f;
  }

  Async<Either<E, Z>> run() throws Exception {
    Signal signal = pull(PULLS_PER_TURN);
    return signal == Signal.SKIP ? Async.yieldNow().flatMap(unused -> run()) : follow(signal);
  }

  /**
   * What has arrived is delivered even if the run is being cancelled, so one pull follows at once.
   * The rest wait behind a defer, at which a cancel takes effect before anything new begins.
   */
  private Async<Either<E, Z>> resume(Signal wait, @Nullable Object result) throws Exception {
    wait.arrive(result);
    Signal signal = pull(1);
    return signal == Signal.SKIP ? Async.defer(this::run) : follow(signal);
  }

  /** Folds until a signal needs following; SKIP if none did within {@code pulls}. */
  private Signal pull(int pulls) throws Exception {
    for (int left = pulls; left > 0; left--) {
      Object next = cursor.pull();
      if (!(next instanceof Signal signal)) {
        folded = f.apply(folded, Cursor.<A>cast(next));
      } else if (signal != Signal.SKIP) {
        return signal;
      }
    }
    return Signal.SKIP;
  }

  private Async<Either<E, Z>> follow(Signal signal) {
    if (signal.isWait()) {
      return signal.awaited().flatMap(result -> resume(signal, result));
    }
    return Async.succeed(
        signal == Signal.END
            ? new Either.Right<>(folded)
            : new Either.Left<>(Cursor.<E>cast(signal.value())));
  }
}
