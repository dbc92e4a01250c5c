package dev.pronto;

import static java.util.Objects.requireNonNull;

import dev.pronto.function.Check;
import dev.pronto.function.Fn;
import dev.pronto.function.Fn2;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Collection operations whose function is asynchronous.
 *
 * <p>Items are taken one at a time, in order, each after the result for the one before has arrived;
 * only {@link #mapPar} overlaps them. They are taken now for as long as those results are settled,
 * and the rest when the operation is driven, in constant stack. The first failure ends it. The
 * lists it gives cannot be changed.
 *
 * <p><b>Cancellation</b> reaches the items under way, and no further item is begun.
 */
public final class Each {
  private Each() {}

  /** Gives the result for each item. */
  public static <A extends @Nullable Object, B extends @Nullable Object> Async<List<B>> map(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<? extends B>> f) {
    List<B> results = new ArrayList<>();
    return Each.<A, B>visit(items, f, (item, result) -> results.add(result)).as(view(results));
  }

  /**
   * Gives the result for each item, in the items' order, with up to {@code limit} of them pending
   * at once. The first failure cancels the others and is delivered after their cleanup.
   *
   * @throws IllegalArgumentException if {@code limit} is below 1
   */
  public static <A extends @Nullable Object, B extends @Nullable Object> Async<List<B>> mapPar(
      Iterable<? extends A> items, int limit, Fn<? super A, ? extends Async<? extends B>> f) {
    requireNonNull(f, "f");
    if (limit < 1) {
      throw new IllegalArgumentException("limit must be at least 1, but is " + limit);
    }
    return Each.<A>iterator(items)
        .flatMap(rest -> new BoundedGather<A>(rest, limit, f).<@Nullable Object[]>begin())
        .map(Gather::<B>asList);
  }

  /** Waits for the result for each item, and drops it. */
  public static <A extends @Nullable Object> Async<Void> forEach(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<?>> f) {
    return Each.<A, @Nullable Object>visit(items, f, (item, result) -> true).unit();
  }

  /** Gives the results for all items, joined into one list. */
  public static <A extends @Nullable Object, B extends @Nullable Object> Async<List<B>> flatMap(
      Iterable<? extends A> items,
      Fn<? super A, ? extends Async<? extends Iterable<? extends B>>> f) {
    List<B> results = new ArrayList<>();
    return Each.<A, Iterable<? extends B>>visit(
            items,
            f,
            (item, several) -> {
              requireNonNull(several, "flatMap's function gave null for an Iterable")
                  .forEach(results::add);
              return true;
            })
        .as(view(results));
  }

  /** Gives the items that pass the test. */
  public static <A extends @Nullable Object> Async<List<A>> filter(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    List<A> kept = new ArrayList<>();
    return Each.<A>test(items, test, (item, passed) -> !passed || kept.add(item)).as(view(kept));
  }

  /**
   * Gives the first item that passes the test, and tests none after it. It fails if that item is
   * null, which an {@code Optional} cannot hold.
   */
  public static <A> Async<Optional<A>> find(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    List<A> found = new ArrayList<>(1);
    return Each.<A>test(items, test, (item, passed) -> !passed || !found.add(item))
        .map(
            none ->
                none
                    ? Optional.empty()
                    : Optional.of(
                        requireNonNull(
                            found.get(0),
                            "find found a null item. Use exists or filter for those.")));
  }

  /** Gives whether any item passes the test, and tests none after the first that does. */
  public static <A extends @Nullable Object> Async<Boolean> exists(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    return Each.<A>test(items, test, (item, passed) -> !passed).map(none -> !none);
  }

  /** Gives whether all items pass the test, and tests none after the first that does not. */
  public static <A extends @Nullable Object> Async<Boolean> forall(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    return Each.<A>test(items, test, (item, passed) -> passed);
  }

  /** Gives the items before the first that fails the test. */
  public static <A extends @Nullable Object> Async<List<A>> takeWhile(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    List<A> kept = new ArrayList<>();
    return Each.<A>test(items, test, (item, passed) -> passed && kept.add(item)).as(view(kept));
  }

  /** Gives the items from the first that fails the test, and tests none after that one. */
  public static <A extends @Nullable Object> Async<List<A>> dropWhile(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<Boolean>> test) {
    requireNonNull(test, "test");
    List<A> kept = new ArrayList<>();
    return Each.<A>test(
            items,
            item -> kept.isEmpty() ? test.apply(item) : Async.succeed(false),
            (item, dropped) -> dropped || kept.add(item))
        .as(view(kept));
  }

  /** Combines the items into {@code first}, from the first item to the last. */
  public static <A extends @Nullable Object, B extends @Nullable Object> Async<B> foldLeft(
      Iterable<? extends A> items,
      B first,
      Fn2<? super B, ? super A, ? extends Async<? extends B>> f) {
    requireNonNull(f, "f");
    return Each.<A>iterator(items).flatMap(rest -> fold(rest, first, f));
  }

  /** Combines the items into {@code last}, from the last item to the first. */
  public static <A extends @Nullable Object, B extends @Nullable Object> Async<B> foldRight(
      Iterable<? extends A> items,
      B last,
      Fn2<? super A, ? super B, ? extends Async<? extends B>> f) {
    requireNonNull(f, "f");
    return Each.<A>iterator(items)
        .flatMap(
            rest -> {
              List<A> reversed = new ArrayList<>();
              rest.forEachRemaining(reversed::add);
              Collections.reverse(reversed);
              return Each.<A, B>fold(reversed.iterator(), last, (b, a) -> f.apply(a, b));
            });
  }

  /**
   * Combines the other items into the first. It fails with {@link UnsupportedOperationException} if
   * there is none.
   */
  public static <A extends @Nullable Object> Async<A> reduce(
      Iterable<? extends A> items, Fn2<? super A, ? super A, ? extends Async<? extends A>> f) {
    requireNonNull(f, "f");
    return Each.<A>iterator(items)
        .flatMap(
            rest -> {
              if (!rest.hasNext()) {
                throw new UnsupportedOperationException(
                    "Each.reduce was given no items. Use foldLeft, which takes a first value.");
              }
              return Each.<A, A>fold(rest, rest.next(), f);
            });
  }

  private static <A extends @Nullable Object, B extends @Nullable Object> Async<B> fold(
      Iterator<? extends A> rest,
      B first,
      Fn2<? super B, ? super A, ? extends Async<? extends B>> f) {
    return Loop.<B>iterate(first, soFar -> rest.hasNext(), soFar -> f.apply(soFar, rest.next()));
  }

  /** Takes items until {@code goOn} says to stop, and gives whether it never did. */
  private static <A extends @Nullable Object, B extends @Nullable Object> Async<Boolean> visit(
      Iterable<? extends A> items, Fn<? super A, ? extends Async<?>> f, Fn2<A, B, Boolean> goOn) {
    requireNonNull(f, "f");
    return Each.<A>iterator(items)
        .flatMap(
            rest -> {
              Visit<A, B> visit = new Visit<>(rest, f, goOn);
              return Loop.<@Nullable Object>iterate(null, visit, visit).map(last -> visit.wanted);
            });
  }

  private static <A extends @Nullable Object> Async<Boolean> test(
      Iterable<? extends A> items,
      Fn<? super A, ? extends Async<Boolean>> test,
      Fn2<A, Boolean, Boolean> goOn) {
    return Each.<A, Boolean>visit(
        items,
        requireNonNull(test, "test"),
        (item, passed) ->
            goOn.apply(item, requireNonNull(passed, "A test gave null for a Boolean")));
  }

  private static <A extends @Nullable Object> Async<Iterator<? extends A>> iterator(
      Iterable<? extends A> items) {
    requireNonNull(items, "items");
    return Async.attempt(items::iterator);
  }

  private static <A extends @Nullable Object> List<A> view(List<A> list) {
    return Collections.unmodifiableList(list);
  }

  /** A loop whose state is what {@code f} gave for the last item. */
  private static final class Visit<A extends @Nullable Object, B extends @Nullable Object>
      implements Check<@Nullable Object>, Fn<@Nullable Object, Async<?>> {
    private final Iterator<? extends A> rest;
    private final Fn<? super A, ? extends Async<?>> f;
    private final Fn2<A, B, Boolean> goOn;
    private boolean begun;
    private @Nullable A item;

    /** Whether more items were wanted after the last. */
    boolean wanted = true;

    Visit(
        Iterator<? extends A> rest, Fn<? super A, ? extends Async<?>> f, Fn2<A, B, Boolean> goOn) {
      this.rest = rest;
      this.f = f;
      this.goOn = goOn;
    }

    @Override
    public boolean test(@Nullable Object result) throws Exception {
      if (begun) {
        wanted = goOn.apply(Unchecked.<A>cast(item), Unchecked.<B>cast(result));
      }
      return wanted && rest.hasNext();
    }

    @Override
    public Async<?> apply(@Nullable Object result) throws Exception {
      A next = rest.next();
      item = next;
      begun = true;
      return f.apply(next);
    }
  }
}
