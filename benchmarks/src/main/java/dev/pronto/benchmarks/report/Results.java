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
 * The figures of one part on one engine, all from one run.
 *
 * @param engine such as {@code JDK 17.0.21}
 * @param machine the hardware, and a remark if the run was a quick one
 */
record Results(String part, String engine, String machine, List<Measurement> figures) {
  private static final Path KEPT = Path.of("target", "results");

  /** Keeps these in place of earlier ones of the same part and, for a JDK, major version. */
  void keep() throws IOException {
    List<String> lines = new ArrayList<>(List.of(part, engine, machine));
    figures.forEach(figure -> lines.add(figure.line()));
    String name =
        engine.startsWith("JDK ") ? part + engine.replaceAll("JDK (\\d+).*", "-$1") : part;
    Files.write(Files.createDirectories(KEPT).resolve(name + ".tsv"), lines);
  }

  /** Returns all that have been kept, older JDKs first. */
  static List<Results> kept() throws IOException {
    List<Results> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(Files.createDirectories(KEPT))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".tsv")).sorted().toList()) {
        List<String> lines = Files.readAllLines(file);
        all.add(
            new Results(
                lines.get(0),
                lines.get(1),
                lines.get(2),
                lines.stream().skip(3).map(Measurement::parse).toList()));
      }
    }
    return all;
  }

  /** Sets each of Pronto's figures beside the others of its workload. */
  List<Contest> contests() {
    Map<String, List<Measurement>> byWorkload =
        figures.stream()
            .collect(
                Collectors.groupingBy(
                    Measurement::workload, LinkedHashMap::new, Collectors.toList()));
    List<Contest> contests = new ArrayList<>();
    for (List<Measurement> workload : byWorkload.values()) {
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
