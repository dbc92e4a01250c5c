package dev.pronto;

import static dev.pronto.Unchecked.present;

import dev.pronto.function.Fn;
import org.jspecify.annotations.Nullable;

/**
 * The group behind {@code scoped} (rule 11). Its one operand is the body. Its {@link Children} are
 * runs of their own.
 */
final class Nursery extends Group {
  private @Nullable Fn<? super Scope, ? extends Async<?>> body;
  private @Nullable Children children;
  private @Nullable Object value;

  Nursery(Fn<? super Scope, ? extends Async<?>> body) {
    super(new Object[] {Async.never()});
    this.body = body;
  }

  @Override
  void attend(Strand strand) {
    super.attend(strand);
    Fn<? super Scope, ? extends Async<?>> unstarted = body;
    body = null;
    if (unstarted != null && !cancelling) {
      Children scope = new Children(strand);
      children = scope;
      slots[0] = Carrier.make(() -> unstarted.apply(scope));
    }
    if (children != null) {
      children.waker.take(strand);
      for (Object ending : children.takeEndings()) {
        take(-1, ending);
      }
    }
  }

  @Override
  void accept(int index, Object result) {
    if (result instanceof Failure) {
      decide(result);
    } else {
      value = result;
    }
  }

  @Override
  void cancelOperands() {
    if (!cancelling && children != null) {
      children.cancelAll();
    }
    super.cancelOperands();
  }

  @Override
  boolean mustWait(Strand strand) {
    if (live > 0 || (children != null && !children.tryEnd())) {
      return true;
    }
    if (children != null) {
      children.waker.close();
      keepCleanupFailures(children.cleanupFailures);
      children = null;
    }
    return false;
  }

  @Override
  Object resultOfAll() {
    return present(value);
  }

  @Override
  String describe() {
    return live > 0 ? "the body of a scope" : "the children of a scope";
  }
}
