package dev.pronto;

import static dev.pronto.Unchecked.cast;

import dev.pronto.function.Fn;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Async} that operators return: a value, or a node if the value is not there.
 *
 * <p>The JIT removes carriers only if each operator ends in one {@code new} and no carrier reaches
 * a method that is not inlined. So the operators here copy the two fields into locals, pass only
 * the node to slow paths, and never return an {@code Async} that they were given.
 */
final class Carrier<A extends @Nullable Object> implements Async<A> {
  private final @Nullable Object value;
  private final @Nullable Node node;

  /**
   * Repeats that the node is null, for JDK 17's JIT, which does not see what a constructor wrote
   * once the object has been returned as an interface. Read racily, it only costs the shortcut.
   */
  private boolean ready;

  private Carrier(@Nullable Object value, @Nullable Node node) {
    this.value = value;
    this.node = node;
  }

  static <A extends @Nullable Object> Async<A> of(@Nullable Object value, @Nullable Node node) {
    Async<A> carrier = allocate(value, node);
    ((Carrier<A>) carrier).ready = node == null;
    return carrier;
  }

  private static <A extends @Nullable Object> Async<A> allocate(
      @Nullable Object value, @Nullable Node node) {
    return new Carrier<>(value, node);
  }

  static <A extends @Nullable Object> Async<A> of(Node node) {
    return Carrier.of(null, node);
  }

  static <A extends @Nullable Object> Async<A> ofResult(Object result) {
    Node failure = result instanceof Failure f ? f : null;
    return Carrier.of(failure == null ? Node.decode(result) : null, failure);
  }

  /** Returns the value, which means something only if {@link #nodeOf} is null. */
  static @Nullable Object valueOf(Async<?> async) {
    return async instanceof Carrier<?> carrier ? carrier.value : null;
  }

  static @Nullable Node nodeOf(Async<?> async) {
    return async instanceof Carrier<?> carrier
        ? (carrier.ready ? null : carrier.node)
        : (Node) async;
  }

  /** Returns the node of a value that {@link #resultOf} found pending. */
  static Node pendingNodeOf(Async<?> async) {
    return Unchecked.present(nodeOf(async));
  }

  /** Returns the result, or null while it is pending. */
  static @Nullable Object resultOf(Async<?> async) {
    Node node = nodeOf(async);
    return node == null ? Node.encode(valueOf(async)) : node.result();
  }

  static @Nullable Object nothing(@Nullable Object ignored) {
    return null;
  }

  /** Checks what a user's function returned (rule 3). Passing it on would hide it from the JIT. */
  static void checkReturned(@Nullable Async<?> async) {
    if (async == null) {
      throw new NullPointerException(
          "A function returned null where an Async is due. For no value, return Async.done().");
    }
  }

  static <T extends Async<?>> T returned(@Nullable T async) {
    checkReturned(async);
    return Unchecked.present(async);
  }

  /** Calls a user's function for its {@code Async}, turning a throw into a failed one. */
  static <A extends @Nullable Object> Async<A> make(Callable<? extends Async<?>> make) {
    try {
      return cast(returned(make.call()));
    } catch (Throwable thrown) {
      return of(new Failure(thrown));
    }
  }

  static <A extends @Nullable Object> Async<A> attempt(Callable<? extends A> body) {
    Object value = null;
    Node node = null;
    try {
      value = body.call();
    } catch (Throwable thrown) {
      node = new Failure(thrown);
    }
    return Carrier.of(value, node);
  }

  static <A extends @Nullable Object, B extends @Nullable Object> Async<B> map(
      Async<A> source, Fn<? super A, ? extends @Nullable Object> f) {
    Object value = valueOf(source);
    Node node = nodeOf(source);
    if (node != null) {
      Object next = Step.onValue(node, Step.MAP, f);
      if (next instanceof Step || next instanceof Failure) {
        value = null;
        node = (Node) next;
      } else {
        value = Node.decode(next);
        node = null;
      }
    }
    if (node == null) {
      try {
        value = f.apply(Unchecked.<A>cast(value));
      } catch (Throwable thrown) {
        value = null;
        node = Thrown.failure(thrown);
      }
    }
    return Carrier.of(value, node);
  }

  static <A extends @Nullable Object, B extends @Nullable Object> Async<B> flatMap(
      Async<A> source, Fn<? super A, ? extends Async<?>> f) {
    Object value = valueOf(source);
    Node node = nodeOf(source);
    if (node != null) {
      Object next = Step.onValue(node, Step.FLAT_MAP, f);
      if (next instanceof Step || next instanceof Failure) {
        value = null;
        node = (Node) next;
      } else {
        value = Node.decode(next);
        node = null;
      }
    }
    if (node == null) {
      try {
        Async<?> next = f.apply(Unchecked.<A>cast(value));
        checkReturned(next);
        value = valueOf(next);
        node = nodeOf(next);
      } catch (Throwable thrown) {
        value = null;
        node = Thrown.failure(thrown);
      }
    }
    return Carrier.of(value, node);
  }

  static <A extends @Nullable Object> Async<A> recover(
      Async<?> source, Fn<? super Throwable, ? extends Async<?>> f) {
    Object value = valueOf(source);
    Node node = nodeOf(source);
    if (node != null) {
      Object result = node.result();
      if (result == null) {
        node = new Step(node, Step.RECOVER, f);
      } else if (result instanceof Failure failure) {
        try {
          Async<?> next = f.apply(failure.cause());
          checkReturned(next);
          value = valueOf(next);
          node = nodeOf(next);
        } catch (Throwable thrown) {
          node = new Failure(thrown);
        }
      }
    }
    return Carrier.of(value, node);
  }

  /** Applies a function to the result of {@code source}, whatever it is. */
  static <A extends @Nullable Object> Async<A> fold(
      Async<?> source, Fn<Object, ? extends @Nullable Object> f) {
    Object result = resultOf(source);
    return result == null
        ? of(new Step(pendingNodeOf(source), Step.FOLD, f))
        : map(of(Failure.seenFromOutside(result), null), f);
  }

  static <A extends @Nullable Object> A block(Async<A> async) {
    Node node = nodeOf(async);
    return cast(node == null ? valueOf(async) : Blocker.block(node));
  }

  /**
   * A class of its own, so that it stays unloaded until a function throws. Until then the JIT
   * leaves out the handlers that call it, which on JDK 17 more than double the time of a settled
   * chain.
   */
  private static final class Thrown {
    static Node failure(Throwable thrown) {
      return new Failure(thrown);
    }
  }

  @Override
  public String toString() {
    return "Async(" + Node.print(resultOf(this)) + ")";
  }
}
