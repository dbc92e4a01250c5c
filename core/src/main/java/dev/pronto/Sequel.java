package dev.pronto;

import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/**
 * The function of {@code andThen} and {@code andAlso}. Unlike other functions it holds a value that
 * already exists, which must be discarded if it is not reached, so that its finalizers run.
 */
final class Sequel<A extends @Nullable Object> implements Fn<A, Async<?>> {
  private Async<?> next;
  private boolean keepsFirst;

  private Sequel(Async<?> next, boolean keepsFirst) {
    this.next = next;
    this.keepsFirst = keepsFirst;
  }

  static <A extends @Nullable Object, B extends @Nullable Object> Async<B> of(
      Async<A> first, Async<?> next, boolean keepsFirst) {
    Sequel<A> sequel = new Sequel<>(next, keepsFirst);
    Object result = Carrier.resultOf(first);
    if (result == null) {
      // Not flatMap: if the first failed just now, that would drop the sequel unseen.
      return Carrier.of(new Step(Carrier.pendingNodeOf(first), Step.FLAT_MAP, sequel));
    }
    return result instanceof Failure failure
        ? sequel.skip(Failure.seenFromOutside(failure)).begin()
        : Carrier.flatMap(first, sequel);
  }

  @Override
  public Async<?> apply(A value) {
    return keepsFirst ? next.as(value) : next;
  }

  /** Returns work that cancels and joins the value that was not reached, then fails. */
  Group skip(Object failure) {
    Group discard = new Shield(next);
    discard.decide(failure);
    return discard;
  }
}
