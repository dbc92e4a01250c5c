package dev.pronto.benchmarks.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.regex.Pattern;

/**
 * The command line.
 *
 * @param jdks the homes of the JDKs to time, the running one first
 * @param only a pattern that the names of the workloads to run must contain
 */
record Settings(
    List<String> parts, List<Path> jdks, String only, int forks, boolean quick, boolean write) {
  static final List<String> PARTS =
      List.of("jvm", "streams", "breadth", "node", "chromium", "bundles");

  static final String USAGE =
      """
      Usage: benchmarks/run.sh [--no-build] [OPTION]... [PART]...
             benchmarks/run.sh [--no-build] jmh JMH-ARGUMENT...

      Parts: jvm streams breadth node chromium bundles (all by default), or none.
        --quick       shorter and rougher
        --jdk HOME    time the jvm part and breadth's scenarios on this JDK too
        --only REGEX  run only the workloads whose names match, such as 'Pending10|^zip'
        --forks N     JVMs for each JMH benchmark (1)
        --write       merge the new figures into benchmarks/results, and write all of those
                      into the manual, its chart and the README
      """;

  static Settings parse(List<String> arguments) {
    List<String> parts = new ArrayList<>();
    List<Path> jdks = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
    String only = "";
    int forks = 1;
    boolean quick = false;
    boolean write = false;
    Queue<String> rest = new ArrayDeque<>(arguments);
    while (!rest.isEmpty()) {
      String argument = rest.remove();
      switch (argument) {
        case "--quick" -> quick = true;
        case "--write" -> write = true;
        case "--only" -> only = Pattern.compile(valueOf(argument, rest)).pattern();
        case "--forks" -> forks = Integer.parseInt(valueOf(argument, rest));
        case "--jdk" -> jdks.add(jdk(valueOf(argument, rest)));
        default -> {
          if (!PARTS.contains(argument) && !argument.equals("none")) {
            throw new IllegalArgumentException("There is no part or option " + argument);
          }
          parts.add(argument);
        }
      }
    }
    return new Settings(parts.isEmpty() ? PARTS : parts, jdks, only, forks, quick, write);
  }

  private static String valueOf(String option, Queue<String> rest) {
    if (rest.isEmpty()) {
      throw new IllegalArgumentException(option + " needs a value");
    }
    return rest.remove();
  }

  private static Path jdk(String home) {
    if (!Files.exists(Path.of(home, "release"))) {
      throw new IllegalArgumentException(home + " is not the full path of a JDK's home");
    }
    return Path.of(home);
  }
}
