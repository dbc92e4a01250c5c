package dev.pronto.explorer;

import dev.pronto.explorer.Site.Kind;
import java.util.HashMap;
import java.util.Map;

/**
 * Follows the happens-before order of one execution with vector clocks, and finds two accesses to a
 * plain field, one of them a write, that it leaves unordered. Such a pair is a fault on weakly
 * ordered hardware even if this execution gave the right answer.
 */
final class RaceDetector {
  /** For each thread, how much it has seen of each thread. */
  private final int[][] clocks;

  private final Map<Address, Variable> variables = new HashMap<>();

  private record Address(Object object, String field) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Address that && object == that.object && field.equals(that.field);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object) ^ field.hashCode();
    }
  }

  private record Access(int time, Site site) {}

  private final class Variable {
    final int[] released = new int[clocks.length];
    final Access[] lastRead = new Access[clocks.length];
    final Access[] lastWrite = new Access[clocks.length];
  }

  RaceDetector(int threads) {
    clocks = new int[threads][threads];
    for (int thread = 0; thread < threads; thread++) {
      clocks[thread][thread] = 1;
    }
  }

  /** Records an access, and returns an earlier one that it races with, or null. */
  Site access(int thread, Object object, String field, Site site) {
    Variable variable =
        variables.computeIfAbsent(new Address(object, field), address -> new Variable());
    int[] clock = clocks[thread];
    Kind kind = site.kind();
    if (kind == Kind.ACQUIRE || kind == Kind.ACQUIRE_AND_RELEASE) {
      merge(variable.released, clock);
    }
    if (kind == Kind.RELEASE || kind == Kind.ACQUIRE_AND_RELEASE) {
      merge(clock, variable.released);
      clock[thread]++;
    }
    if (!kind.isPlain()) {
      return null;
    }
    boolean writes = kind == Kind.PLAIN_WRITE;
    (writes ? variable.lastWrite : variable.lastRead)[thread] = new Access(clock[thread], site);
    Site rival = unseen(variable.lastWrite, clock);
    return rival == null && writes ? unseen(variable.lastRead, clock) : rival;
  }

  private static Site unseen(Access[] lastOfEachThread, int[] clock) {
    for (int thread = 0; thread < clock.length; thread++) {
      Access access = lastOfEachThread[thread];
      if (access != null && access.time() > clock[thread]) {
        return access.site();
      }
    }
    return null;
  }

  private static void merge(int[] from, int[] into) {
    for (int thread = 0; thread < from.length; thread++) {
      into[thread] = Math.max(into[thread], from[thread]);
    }
  }
}
