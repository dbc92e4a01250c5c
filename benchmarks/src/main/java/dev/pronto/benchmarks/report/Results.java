package dev.pronto.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The figures of one part on one engine. Those of one workload are always from one run.
 *
 * @param engine such as {@code JDK 17.0.21}
 * @param quick whether any figure is from a quick run
 */
record Results(
    String part, String engine, String machine, boolean quick, List<Measurement> figures) {
  /** Where and how these were taken, for a reader. */
  String conditions() {
    return machine + (quick ? ", in a quick run" : "");
  }

  /** Writes these in place of earlier ones of the same part and, for a JDK, major version. */
  void saveIn(Path directory) throws IOException {
    List<String> lines = new ArrayList<>(List.of(part, engine, machine, quick ? "quick" : "full"));
    figures.forEach(figure -> lines.add(figure.line()));
    Files.write(fileIn(Files.createDirectories(directory)), lines);
  }

  /**
   * Returns the saved results that some new figures of this part and engine would join.
   *
   * @throws IllegalArgumentException if they are from another machine or version of the engine
   */
  Results savedIn(Path directory) throws IOException {
    if (!Files.exists(fileIn(directory))) {
      return this;
    }
    Results saved = read(fileIn(directory));
    if (!saved.engine.equals(engine) || !saved.machine.equals(machine)) {
      throw new IllegalArgumentException(
          String.format(
              "The saved figures of %s are from %s on %s. Leave out --only to replace them all.",
              part, saved.engine, saved.machine));
    }
    return saved;
  }

  /** Returns these, with each workload that {@code newer} has replaced in place, or added. */
  Results updatedBy(Results newer) {
    Map<String, List<Measurement>> merged = byWorkload();
    Map<String, List<Measurement>> news = newer.byWorkload();
    merged.putAll(news);
    return new Results(
        part,
        engine,
        machine,
        newer.quick || (quick && merged.size() > news.size()),
        merged.values().stream().flatMap(List::stream).toList());
  }

  /** Returns all that have been saved, older JDKs first. */
  static List<Results> allIn(Path directory) throws IOException {
    List<Results> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".tsv")).sorted().toList()) {
        all.add(read(file));
      }
    }
    return all;
  }

  private Path fileIn(Path directory) {
    String jdk = engine.startsWith("JDK ") ? engine.replaceAll("JDK (\\d+).*", "-$1") : "";
    return directory.resolve(part + jdk + ".tsv");
  }

  private static Results read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    return new Results(
        lines.get(0),
        lines.get(1),
        lines.get(2),
        lines.get(3).equals("quick"),
        lines.stream().skip(4).map(Measurement::parse).toList());
  }

  private Map<String, List<Measurement>> byWorkload() {
    return figures.stream()
        .collect(
            Collectors.groupingBy(Measurement::workload, LinkedHashMap::new, Collectors.toList()));
  }

  /** Sets each of Pronto's figures beside the others of its workload. */
  List<Contest> contests() {
    List<Contest> contests = new ArrayList<>();
    for (List<Measurement> workload : byWorkload().values()) {
      Map<Boolean, List<Measurement>> ours =
          workload.stream()
              .collect(
                  Collectors.partitioningBy(
                      figure -> figure.library().startsWith(Library.PRONTO.method)));
      requireNonNull(ours.get(true))
          .forEach(pronto -> contests.add(new Contest(pronto, requireNonNull(ours.get(false)))));
    }
    return contests;
  }

  Optional<Contest> contest(String name) {
    return contests().stream().filter(contest -> contest.name().equals(name)).findFirst();
  }
}
