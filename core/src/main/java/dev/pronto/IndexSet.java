package dev.pronto;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A set of indexes that finds the next one in logarithmic time. A {@code BitSet} scans every empty
 * word on the way, which makes a wide selector with few ready slots quadratic.
 */
final class IndexSet {
  /** Words are ints, because a long is slow in JavaScript. A shift takes its count modulo 32. */
  private static final int WORD_SHIFT = 5;

  private int[] words = new int[1];

  /** Which words are not zero; null while there is only one. */
  private @Nullable IndexSet occupied;

  boolean isEmpty() {
    return occupied == null ? words[0] == 0 : occupied.isEmpty();
  }

  void add(int index) {
    int word = index >>> WORD_SHIFT;
    if (word >= words.length) {
      grow(word + 1);
    }
    if (words[word] == 0 && occupied != null) {
      occupied.add(word);
    }
    words[word] |= 1 << index;
  }

  private void grow(int length) {
    if (occupied == null) {
      occupied = new IndexSet();
      if (words[0] != 0) {
        occupied.add(0);
      }
    }
    words = Arrays.copyOf(words, Math.max(length, 2 * words.length));
  }

  /** Removes an index that is in the set. */
  void remove(int index) {
    int word = index >>> WORD_SHIFT;
    words[word] &= ~(1 << index);
    if (words[word] == 0 && occupied != null) {
      occupied.remove(word);
    }
  }

  /** Returns the least index that is at least {@code from}, or -1. */
  int next(int from) {
    int word = from >>> WORD_SHIFT;
    int bits = word < words.length ? words[word] & (-1 << from) : 0;
    if (bits == 0) {
      word = occupied == null ? -1 : occupied.next(word + 1);
      if (word < 0) {
        return -1;
      }
      bits = words[word];
    }
    return (word << WORD_SHIFT) + Integer.numberOfTrailingZeros(bits);
  }
}
