package dev.pronto.benchmarks.report;

import dev.pronto.benchmarks.Library;
import java.util.ArrayList;
import java.util.List;

/** What Pronto aims for, and whether a run got there. */
final class Targets {
  private static final String BEST = "the best peer";
  private static final String PLAIN = Library.PLAIN.method;

  private record Target(String part, String workload, String rival, double speedUp) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target("jvm", "Ready10", PLAIN, 1 / 1.3),
          new Target("jvm", "Ready10Polluted", BEST, 4),
          new Target("jvm", "Await10", PLAIN, 1 / 1.5),
          new Target("jvm", "Await10", BEST, 3),
          new Target("jvm", "Await10Suspended", PLAIN, 1 / 1.5),
          new Target("jvm", "Await10Suspended", BEST, 3),
          new Target("jvm", "Pending1", BEST, 2),
          new Target("jvm", "Pending10", BEST, 2.5),
          new Target("jvm", "Loop1000Await", BEST, 2),
          new Target("jvm", "Collect1000", BEST, 2),
          new Target("jvm", "Collect1000Waiting", BEST, 2),
          new Target("jvm", "Timeout", Library.COMPLETABLE_FUTURE.method, 2),
          new Target("jvm", "Spawn1000", BEST, 2),
          new Target("node", "Ready10", BEST, 1.5),
          new Target("node", "Await10", BEST, 1.5),
          new Target("chromium", "Ready10", BEST, 2),
          new Target("chromium", "Await10", BEST, 2),
          new Target("node|chromium", "Pending10", BEST, 1),
          new Target("node|chromium", "Collect1000", BEST, 1),
          new Target("node|chromium", "Collect1000Waiting", BEST, 1),
          new Target("node|chromium", "SelfWaking", BEST, 0.5));

  private Targets() {}

  static String verdicts(Results results) {
    List<List<String>> rows = new ArrayList<>();
    for (Target target : TARGETS) {
      if (results.part().matches(target.part())) {
        results.contest(target.workload()).ifPresent(contest -> rows.add(verdict(target, contest)));
      }
    }
    return Tables.markdown(List.of("Target", "Against", "Aim", "Reached", "Verdict"), rows);
  }

  private static List<String> verdict(Target target, Contest contest) {
    double reached =
        target.rival().equals(BEST) ? contest.speedUp() : contest.speedUpOver(target.rival());
    return List.of(
        target.workload(),
        Words.label(target.rival()),
        Words.ratio(target.speedUp()),
        Words.ratio(reached),
        reached >= target.speedUp() ? "met" : "missed");
  }
}
