package dev.pronto.parity.random;

/** A seeded generator (SplitMix32) that gives the same numbers on every engine. */
final class Dice {
  private int state;

  Dice(int seed) {
    state = seed;
    state = roll(Integer.MAX_VALUE);
  }

  /** A number from 0 up to, but not including, the bound. */
  int roll(int bound) {
    state += 0x9e3779b9;
    int mixed = (state ^ (state >>> 16)) * 0x21f0aaad;
    mixed = (mixed ^ (mixed >>> 15)) * 0x735a2d97;
    return ((mixed ^ (mixed >>> 15)) >>> 1) % bound;
  }
}
