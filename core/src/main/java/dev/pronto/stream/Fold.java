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

  /** What the last pull gave, with SKIP for an element. */
  private Signal signal = Signal.SKIP;

  Fold(Cursor cursor, Z zero, Fn2<? super Z, ? super A, ? extends Z> f) {
    this.cursor = cursor;
    this.folded = zero;
    this.f = f;
  }

  Async<Either<E, Z>> runAndClose() {
    Async<Either<E, Z>> running = run();
    return Cursor.inTurn(running, () -> cursor.close(defectOf(running)));
  }

  private static @Nullable Throwable defectOf(Async<?> ended) {
    return ended.<@Nullable Throwable>foldCause(defect -> defect, unused -> null).block();
  }

  /**
   * A cancel takes effect between the loop's test and its next turn. So the test delivers what has
   * arrived, which a cancel must not drop, and only a turn begins anything new.
   */
  private Async<Either<E, Z>> run() {
    return Async.<@Nullable Object>iterate(Signal.SKIP, this::deliver, unused -> turn())
        .flatMap(unused -> follow());
  }

  private Async<?> turn() throws Exception {
    if (signal == Signal.SKIP) {
      pull(PULLS_PER_TURN);
    }
    if (signal.isWait()) {
      return signal.awaited();
    }
    return signal == Signal.SKIP ? Async.yieldNow() : Async.done();
  }

  /**
   * Passes on the result of a wait, with one pull.
   *
   * @param result SKIP at the start of a loop, where nothing has been waited for
   * @return whether what is left to do may be dropped by a cancel
   */
  private boolean deliver(@Nullable Object result) throws Exception {
    if (signal.isWait() && result != Signal.SKIP) {
      signal.arrive(result);
      pull(1);
    }
    return signal == Signal.SKIP || signal.kind == Signal.Kind.REPEATABLE_WAIT;
  }

  /** Folds until a signal needs following, or for {@code pulls} pulls. */
  private void pull(int pulls) throws Exception {
    for (int left = pulls; left > 0; left--) {
      Object next = cursor.pull();
      if (!(next instanceof Signal given)) {
        folded = f.apply(folded, Cursor.<A>cast(next));
      } else if (given != Signal.SKIP) {
        signal = given;
        return;
      }
    }
    signal = Signal.SKIP;
  }

  /** Ends the run, or waits for work that a delivery began and a cancel must therefore reach. */
  private Async<Either<E, Z>> follow() {
    if (signal.isWait()) {
      return signal
          .awaited()
          .flatMap(result -> deliver(result) ? Async.defer(this::run) : follow());
    }
    return Async.succeed(
        signal == Signal.END
            ? new Either.Right<>(folded)
            : new Either.Left<>(Cursor.<E>cast(signal.value())));
  }
}
