package dev.pronto;

import dev.pronto.function.Fn;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A gather that makes its operands from items as there is room for them: {@code mapPar}. */
final class BoundedGather<A extends @Nullable Object> extends Gather {
  private static final int FIRST_CAPACITY = 8;

  private final int limit;
  private @Nullable Iterator<? extends A> items;
  private @Nullable Fn<? super A, ? extends Async<?>> f;

  BoundedGather(Iterator<? extends A> items, int limit, Fn<? super A, ? extends Async<?>> f) {
    super(new Object[FIRST_CAPACITY]);
    this.size = 0;
    this.items = items;
    this.limit = limit;
    this.f = f;
  }

  @Override
  boolean hasRoom() {
    return items != null && live < limit && !cancelling;
  }

  /** Every value makes room for another item, so none can wait unseen. */
  @Override
  boolean watch(Strand strand, int index, Node operand) {
    return false;
  }

  @Override
  boolean addOperand() {
    if (items == null || (live >= limit && !cancelling)) {
      return false;
    }
    Async<?> operand;
    try {
      boolean more = items.hasNext();
      if (!more || cancelling) {
        cutShort |= more;
        items = null;
        f = null;
        return false;
      }
      operand = Carrier.returned(Unchecked.present(f).apply(items.next()));
    } catch (Throwable thrown) {
      items = null;
      operand = Async.fail(thrown);
    }
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size * 2);
    }
    slots[size++] = operand;
    return true;
  }

  @Override
  Object resultOfAll() {
    return Arrays.copyOf(slots, size);
  }
}
