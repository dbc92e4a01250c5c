package dev.pronto.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Measurement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes figures as Markdown. */
final class Tables {
  private static final Pattern SIZED = Pattern.compile("(.*: \\w+) (\\d+)");

  /** How much dearer an item may get from one size to the next: large inputs miss the caches. */
  private static final double GROWTH_ALLOWED = 2;

  private Tables() {}

  /** The tables of one part, under a line that says where it ran. */
  static String of(Results results) {
    String tables =
        switch (results.part()) {
          case "bundles" -> bundles(results.figures());
          case "breadth" ->
              sideBySide(results, contest -> !isOperator(contest))
                  + operators(results.contests().stream().filter(Tables::isOperator).toList());
          case "streams" ->
              sideBySide(results, contest -> contest.name().startsWith("Stream"))
                  + sideBySide(results, contest -> !contest.name().startsWith("Stream"));
          default -> sideBySide(results, contest -> true);
        };
    return results.part().equals("bundles")
        ? tables
        : "**" + results.engine() + "** on " + results.conditions() + ":\n\n" + tables;
  }

  static boolean isOperator(Contest contest) {
    return contest.name().contains(":");
  }

  private static String sideBySide(Results results, Predicate<Contest> wanted) {
    List<Contest> contests = results.contests().stream().filter(wanted).toList();
    boolean targeted =
        contests.stream().anyMatch(contest -> !Targets.verdicts(results.part(), contest).isEmpty());
    List<String> order = Arrays.stream(Library.values()).map(library -> library.method).toList();
    List<String> others =
        contests.stream()
            .flatMap(contest -> contest.others().stream())
            .map(Measurement::library)
            .distinct()
            .sorted(
                Comparator.comparingInt(
                    name -> order.contains(name) ? order.indexOf(name) : order.size()))
            .toList();
    List<String> head = new ArrayList<>(List.of("Workload", "Speed-up", "Pronto"));
    others.forEach(library -> head.add(Words.label(library)));
    if (targeted) {
      head.add("Target");
    }
    List<List<String>> rows = new ArrayList<>();
    for (Contest contest : contests) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  Words.label(contest.name()),
                  Words.ratio(contest.speedUp()),
                  cell(contest.pronto())));
      others.forEach(library -> row.add(contest.other(library).map(Tables::cell).orElse("")));
      if (targeted) {
        row.add(Targets.verdicts(results.part(), contest));
      }
      rows.add(row);
    }
    return markdown(head, rows);
  }

  private static String cell(Measurement figure) {
    if (figure.workload().equals("Heap")) {
      return Words.bytes(figure.value());
    }
    return Words.time(figure.value())
        + (Double.isNaN(figure.bytes()) ? "" : " (" + Words.bytes(figure.bytes()) + ")");
  }

  /** One line for each operator, with the input on which it does worst. */
  private static String operators(List<Contest> cells) {
    if (cells.isEmpty()) {
      return "";
    }
    Map<String, List<Contest>> byOperator =
        cells.stream()
            .sorted(Comparator.comparingDouble(Contest::speedUp))
            .collect(
                Collectors.groupingBy(
                    cell -> cell.name().replaceAll(":.*", ""),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<List<String>> rows = new ArrayList<>();
    byOperator.forEach(
        (operator, inputs) -> {
          Contest worst = inputs.get(0);
          rows.add(
              List.of(
                  operator,
                  worst.name().replaceAll(".*: ", ""),
                  Words.ratio(worst.speedUp()),
                  cell(worst.pronto()),
                  bestPeer(worst),
                  Words.ratio(inputs.get(inputs.size() - 1).speedUp())));
        });
    List<String> growing = growing(cells);
    return wins(cells)
        + " "
        + (growing.isEmpty()
            ? "No cost grows faster than its input"
            : "These costs grow faster than their input: " + String.join("; ", growing))
        + ".\n\n"
        + markdown(
            List.of(
                "Operator",
                "Worst input",
                "Speed-up",
                "Pronto",
                "Best peer",
                "Speed-up on the best input"),
            rows);
  }

  /** Says how often Pronto wins, among the operators' cells that have a peer. */
  static String wins(List<Contest> cells) {
    List<Contest> rivalled = cells.stream().filter(cell -> cell.bestPeer().isPresent()).toList();
    return "Pronto is the fastest in "
        + rivalled.stream().filter(cell -> cell.speedUp() >= 1).count()
        + " of "
        + rivalled.size()
        + " pairs of an operator and an input.";
  }

  /** Every contest on a line of its own, the worst first. */
  static String rankings(Results results) {
    return "## Against CompletableFuture\n\n"
        + ranking(results, contest -> contest.other(Library.COMPLETABLE_FUTURE.method))
        + "## Against the best peer\n\n"
        + ranking(results, Contest::bestPeer);
  }

  private static String ranking(Results results, Function<Contest, Optional<Measurement>> rival) {
    return markdown(
        List.of("Workload", "Speed-up", "Pronto", "Peer"),
        results.contests().stream()
            .flatMap(
                all ->
                    rival.apply(all).map(one -> new Contest(all.pronto(), List.of(one))).stream())
            .sorted(Comparator.comparingDouble(Contest::speedUp))
            .map(
                duel ->
                    List.of(
                        duel.name(),
                        Words.ratio(duel.speedUp()),
                        cell(duel.pronto()),
                        bestPeer(duel)))
            .toList());
  }

  private static String bestPeer(Contest contest) {
    return contest
        .bestPeer()
        .map(peer -> Words.label(peer.library()) + " " + cell(peer))
        .orElse("");
  }

  /** Names the sized cells, given smallest first, in which an item costs far more than before. */
  static List<String> growing(List<Contest> cells) {
    List<String> growing = new ArrayList<>();
    Map<String, Double> costPerItem = new HashMap<>();
    for (Contest cell : cells) {
      Matcher sized = SIZED.matcher(cell.name());
      if (sized.matches()) {
        double cost = cell.pronto().value() / Integer.parseInt(sized.group(2));
        Double before = costPerItem.put(sized.group(1), cost);
        if (before != null && cost > before * GROWTH_ALLOWED) {
          growing.add(cell.name() + " (" + Words.ratio(cost / before) + " per item)");
        }
      }
    }
    return growing;
  }

  private static String bundles(List<Measurement> figures) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (Measurement figure : figures) {
      rows.computeIfAbsent(figure.workload(), name -> new ArrayList<>(List.of(Words.label(name))))
          .add(Words.bytes(figure.value()));
      if (figure.library().equals("gzipped")) {
        requireNonNull(rows.get(figure.workload()))
            .add(Targets.bundleVerdict(figure.workload(), figure.value()));
      }
    }
    return markdown(
        List.of("The program uses", "Minified", "Gzipped", "Target"), List.copyOf(rows.values()));
  }

  static String markdown(List<String> head, List<List<String>> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    StringBuilder table =
        new StringBuilder(line(head)).append("|---" + "|--:".repeat(head.size() - 1) + "|\n");
    rows.forEach(row -> table.append(line(row)));
    return table + "\n";
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
