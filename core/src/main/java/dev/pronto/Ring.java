package dev.pronto;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link in a line that any member can leave in constant time. The line itself is a link that holds
 * no item and joins the two ends. Its owner guards it.
 */
class Ring<T> {
  private @Nullable T item;
  private Ring<T> previous = this;
  private Ring<T> next = this;

  /** Puts {@code item} at the back of this line, in a link that is in no other. */
  final void append(Ring<T> link, T item) {
    link.item = item;
    link.previous = previous;
    link.next = this;
    previous.next = link;
    previous = link;
  }

  /** Puts {@code item} at the back of this line, and returns its link. */
  final Ring<T> append(T item) {
    Ring<T> link = new Ring<>();
    append(link, item);
    return link;
  }

  /** Takes this link out of its line, and lets go of its neighbours. */
  final void leave() {
    previous.next = next;
    next.previous = previous;
    previous = this;
    next = this;
  }

  /** Returns the link behind this one, or a line's first; at the end, the line itself. */
  final Ring<T> next() {
    return next;
  }

  /** Returns what a link holds. */
  final T item() {
    return Unchecked.present(item);
  }

  final boolean isEmpty() {
    return next == this;
  }

  final boolean hasSeveral() {
    return next != previous;
  }

  final List<T> toList() {
    List<T> items = new ArrayList<>();
    for (Ring<T> link = next; link != this; link = link.next) {
      items.add(link.item());
    }
    return items;
  }
}
