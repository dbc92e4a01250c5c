package dev.pronto.benchmarks.report;

import dev.pronto.benchmarks.Library;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What Pronto aims for, and whether a run got there. */
final class Targets {
  private static final String PLAIN = Library.PLAIN.method;
  private static final String FUTURE = Library.COMPLETABLE_FUTURE.method;
  private static final String JS = "node|chromium";

  /** The first two are patterns. */
  private record Target(String parts, String workloads, String aim, Predicate<Contest> met) {}

  private static final List<Target> TARGETS =
      List.of(
          nearPlain("Ready10", 1.3),
          new Target("jvm", "Ready10", "no extra bytes", Targets::allocatesNoMoreThanPlain),
          speedUp("jvm", "Ready10Polluted", 4),
          nearPlain("Await10|Await10Suspended", 1.5),
          speedUp("jvm", "Await10|Await10Suspended", 3),
          speedUp("jvm", "Pending1|Loop1000.*|Collect1000.*|Spawn1000", 2),
          speedUp("jvm", "Pending10", 2.5),
          new Target("jvm", "Timeout", "2× CompletableFuture", c -> c.speedUpOver(FUTURE) >= 2),
          new Target("jvm", "Heap", "128 B", c -> Math.round(c.pronto().value()) <= 128),
          speedUp("node", "Ready10|Await10", 1.5),
          speedUp("chromium", "Ready10|Await10", 2),
          speedUp(JS, "Pending10|Collect1000.*", 1),
          new Target(
              JS,
              "SelfWaking",
              "100 ns or 0.5×",
              c -> c.pronto().value() <= 100 || c.speedUp() >= 0.5));

  private Targets() {}

  /** Each aim for this contest with its verdict, or nothing if there is none. */
  static String verdicts(String part, Contest contest) {
    return TARGETS.stream()
        .filter(
            target -> part.matches(target.parts()) && contest.name().matches(target.workloads()))
        .map(target -> verdict(target.aim(), target.met().test(contest)))
        .collect(Collectors.joining("; "));
  }

  static String bundleVerdict(String name, double gzippedBytes) {
    return name.equals("BundleChain") ? verdict("16 kB", gzippedBytes <= 16_000) : "";
  }

  private static String verdict(String aim, boolean met) {
    return aim + (met ? ": met" : ": **missed**");
  }

  private static Target speedUp(String parts, String workloads, double factor) {
    String aim = BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + "×";
    return new Target(parts, workloads, aim, contest -> contest.speedUp() >= factor);
  }

  private static Target nearPlain(String workloads, double factor) {
    return new Target(
        "jvm",
        workloads,
        "within " + factor + "× of plain code",
        contest -> contest.speedUpOver(PLAIN) * factor >= 1);
  }

  private static boolean allocatesNoMoreThanPlain(Contest contest) {
    return Math.round(contest.pronto().bytes())
        <= Math.round(contest.other(PLAIN).orElseThrow().bytes());
  }
}
