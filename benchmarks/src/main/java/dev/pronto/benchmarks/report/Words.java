package dev.pronto.benchmarks.report;

import static java.util.Map.entry;

import dev.pronto.benchmarks.Library;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Map;

/** How names and figures are written. */
final class Words {
  private static final Map<String, String> LABELS =
      Map.ofEntries(
          entry("Ready10", "10 steps, settled"),
          entry("Ready10Polluted", "10 steps, settled, polluted"),
          entry("Ready10Thrown", "10 steps, settled, after a throw"),
          entry("Await10", "10 awaits, settled"),
          entry("Await10Suspended", "10 awaits, after suspensions"),
          entry("Pending1", "1 step, pending"),
          entry("Pending10", "10 steps, pending"),
          entry("Pending10Polluted", "10 steps, pending, polluted"),
          entry("Loop1000", "Loop of 1,000 waits"),
          entry("Loop1000Await", "Loop of 1,000 waits, await"),
          entry("Collect1000", "Gather 1,000"),
          entry("Collect1000Waiting", "Gather 1,000, waiting"),
          entry("CollectShuffled, size 100000", "Gather 100,000 shuffled"),
          entry("CollectShuffled, size 100000Waiting", "Gather 100,000 shuffled, waiting"),
          entry("CollectShuffled, size 1000000", "Gather 1,000,000 shuffled"),
          entry("CollectShuffled, size 1000000Waiting", "Gather 1,000,000 shuffled, waiting"),
          entry("Timeout", "Deadline that does not fire"),
          entry("Spawn1000", "Start and join 1,000 tasks"),
          entry("Heap", "Heap per waiting task"),
          entry("FromPromise", "Import a promise"),
          entry("ToPromise", "Export and import a promise"),
          entry("SelfWaking", "Step of a self-waking loop"),
          entry("TimerGap", "Longest gap between timer ticks"),
          entry("FrameGap", "Longest gap between frames"),
          entry("StreamMapPar, pending false", "`mapPar`, settled"),
          entry("StreamMapPar, pending true", "`mapPar`, pending"),
          entry("StreamMergeAll, pending false", "`mergeAll`, settled"),
          entry("StreamMergeAll, pending true", "`mergeAll`, pending"),
          entry("ChannelHandOff, capacity 1, pairs 1", "Channel of 1, one pair"),
          entry("ChannelHandOff, capacity 1, pairs 4", "Channel of 1, four pairs"),
          entry("ChannelHandOff, capacity 64, pairs 1", "Channel of 64, one pair"),
          entry("ChannelHandOff, capacity 64, pairs 4", "Channel of 64, four pairs"),
          entry("SemaphoreHandOff, workers 1", "One permit, one worker"),
          entry("SemaphoreHandOff, workers 8", "One permit, eight workers"),
          entry("BundleEmpty", "No Pronto"),
          entry("BundleChain", "`sleep`, `map`, `timeout`, `toPromise`"),
          entry("BundleAwait", "`async`, `await`, `fromPromise`, `toPromise`"),
          entry("native", "Native promises"),
          entry("virtualThreads", "Virtual threads"),
          entry("arrayBlockingQueue", "ArrayBlockingQueue"),
          entry("semaphore", "Semaphore"),
          entry("fairSemaphore", "Fair Semaphore"));

  private Words() {}

  /** Names a workload or a library for a reader. */
  static String label(String name) {
    if (name.endsWith("SameThread")) {
      return label(name.replace("SameThread", "")) + ", same thread";
    }
    if (name.endsWith("Stream")) {
      return label(name.replace("Stream", "")) + ", as streams";
    }
    return Arrays.stream(Library.values())
        .filter(library -> library.method.equals(name))
        .map(library -> library.label)
        .findFirst()
        .orElse(LABELS.getOrDefault(name, name));
  }

  static String time(double nanos) {
    return scaled(nanos, "ns", "µs", "ms", "s");
  }

  static String bytes(double bytes) {
    return scaled((double) Math.round(bytes), "B", "kB", "MB", "GB");
  }

  /** Rounds down, so that 1.99 is never shown as twice as fast. */
  static String ratio(double ratio) {
    if (Double.isNaN(ratio)) {
      return "";
    }
    return BigDecimal.valueOf(ratio).round(new MathContext(2, RoundingMode.DOWN)).toPlainString()
        + "×";
  }

  private static String scaled(double amount, String... units) {
    BigDecimal scaled = BigDecimal.valueOf(amount).round(new MathContext(3));
    int unit = 0;
    for (; scaled.doubleValue() >= 1000 && unit < units.length - 1; unit++) {
      scaled = scaled.movePointLeft(3);
    }
    return scaled.stripTrailingZeros().toPlainString() + " " + units[unit];
  }
}
