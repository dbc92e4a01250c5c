package dev.pronto.benchmarks.report;

import dev.pronto.benchmarks.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts figures between the markers of the performance page and the README, and draws the chart. */
record Manual(Path root, List<Results> all) {
  private static final String FUTURE = Library.COMPLETABLE_FUTURE.method;
  private static final List<String> HEADLINES =
      List.of("Ready10", "Await10", "Pending10", "Loop1000Await", "Collect1000Waiting");

  void write() throws IOException {
    for (String part : Settings.PARTS) {
      if (!of(part).isEmpty()) {
        fill(
            root.resolve("docs/performance.md"),
            part,
            of(part).stream().map(Tables::of).collect(Collectors.joining()));
      }
    }
    if (Stream.of("jvm", "breadth", "node", "chromium").anyMatch(part -> of(part).isEmpty())) {
      System.err.println(
          "The chart and the README are unchanged: they need jvm, breadth, node and chromium.");
      return;
    }
    Results jvm = of("jvm").get(0);
    Results node = of("node").get(0);
    Results chromium = of("chromium").get(0);
    Files.writeString(root.resolve("docs/performance.svg"), chart(jvm, node, chromium));
    fill(
        root.resolve("README.md"), "headline", headline(jvm, of("breadth").get(0), node, chromium));
  }

  private List<Results> of(String part) {
    return all.stream().filter(results -> results.part().equals(part)).toList();
  }

  static void fill(Path page, String marker, String text) throws IOException {
    String old = Files.readString(page);
    String begin = "<!-- " + marker + ": begin -->";
    int from = old.indexOf(begin);
    int to = old.indexOf("<!-- " + marker + ": end -->");
    if (from < 0 || to < from) {
      throw new IllegalStateException(page + " needs " + begin + " and a matching end.");
    }
    Files.writeString(
        page, old.substring(0, from) + begin + "\n\n" + text.strip() + "\n\n" + old.substring(to));
  }

  private static String chart(Results jvm, Results node, Results chromium) {
    return Chart.of(
        List.of(
            new Chart.Panel(
                "Pronto's speed-up on " + jvm.engine(),
                charted(jvm),
                List.of(
                    new Chart.Series(
                        "over CompletableFuture",
                        "#1f6fb5",
                        name ->
                            jvm.contest(name)
                                .map(contest -> contest.speedUpOver(FUTURE))
                                .orElse(Double.NaN)),
                    new Chart.Series(
                        "over the fastest peer on that workload",
                        "#9cc3e6",
                        name -> speedUp(jvm, name)))),
            new Chart.Panel(
                "Pronto's speed-up over native promises",
                charted(node),
                List.of(
                    new Chart.Series(chromium.engine(), "#c8620a", name -> speedUp(chromium, name)),
                    new Chart.Series(node.engine(), "#f2bd8a", name -> speedUp(node, name))))));
  }

  private static List<String> charted(Results results) {
    return results.contests().stream()
        .map(Contest::name)
        .filter(name -> !name.matches("Heap|CollectShuffled.*|.*Gap"))
        .toList();
  }

  private static double speedUp(Results results, String name) {
    return results.contest(name).map(Contest::speedUp).orElse(Double.NaN);
  }

  /** A fixed choice of workloads, and the one on which Pronto does worst. */
  private static String headline(Results jvm, Results breadth, Results node, Results chromium) {
    Set<String> names = new LinkedHashSet<>(HEADLINES);
    charted(jvm).stream()
        .min(Comparator.comparingDouble(name -> speedUp(jvm, name)))
        .ifPresent(names::add);
    List<List<String>> rows = new ArrayList<>();
    for (String name : names) {
      jvm.contest(name)
          .ifPresent(
              contest ->
                  rows.add(
                      List.of(
                          Words.label(name),
                          Words.time(contest.pronto().value()),
                          Words.ratio(contest.speedUpOver(FUTURE)),
                          Words.ratio(contest.speedUp()))));
    }
    return Tables.markdown(
            List.of(
                "On the JVM",
                "Pronto",
                "Speed-up over CompletableFuture",
                "Over the fastest of it, Mutiny, Reactor, Vert.x and Guava"),
            rows)
        + "![Pronto's speed-up on each workload, on the JVM and in"
        + " JavaScript](docs/performance.svg)\n\n"
        + "Below 1×, Pronto is the slower. Measured with "
        + jvm.engine()
        + ", "
        + node.engine()
        + " and "
        + chromium.engine()
        + " on "
        + jvm.conditions()
        + ".\n"
        + "Across the whole API, "
        + Tables.wins(breadth.contests().stream().filter(Tables::isOperator).toList())
        + "\n[Performance](docs/performance.md) has the method and every figure.";
  }
}
