package dev.pronto.packaging;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pins the public API, so that a change to it shows in review. {@code -Drefresh} accepts one. */
class PublicApiTest {
  private static final String REFRESH =
      "mvn -Dquick -Drefresh -pl packaging-tests -am test -Dtest=PublicApiTest";

  @ParameterizedTest
  @EnumSource(names = {"CORE", "JVM", "JS"})
  void theApiIsTheOneInTheDump(Artifact artifact) throws IOException {
    Path dump = artifact.directory().resolve("api.txt");
    List<String> actual = apiOf(artifact);
    if (Boolean.getBoolean("refresh")) {
      Files.writeString(dump, String.join("\n", actual) + "\n");
    }
    Set<String> pinned = Set.copyOf(withOwners(Files.readAllLines(dump)));
    Set<String> found = Set.copyOf(withOwners(actual));
    List<String> changes =
        Stream.concat(onlyIn(pinned, found, "- "), onlyIn(found, pinned, "+ ")).toList();
    assertTrue(
        changes.isEmpty(),
        "The API changed. If that is meant, run " + REFRESH + "\n" + String.join("\n", changes));
  }

  private static List<String> apiOf(Artifact artifact) {
    var lines = new ArrayList<String>();
    for (Class<?> type : artifact.exportedTypes()) {
      Path file = artifact.classes().resolve(type.getName().replace('.', '/') + ".class");
      List<String> javap =
          Artifact.jdkTool("javap", "-protected", "-constants", file.toString())
              .replaceAll("\\b(java\\.lang|dev\\.pronto(\\.function)?)\\.(?=[A-Z])", "")
              .lines()
              .filter(line -> !line.startsWith("Compiled from") && !line.equals("}"))
              .toList();
      lines.add(javap.get(0));
      javap.stream().skip(1).sorted().forEach(lines::add);
      lines.add("}");
    }
    return lines;
  }

  /** Puts the declaration of its type in front of each member. */
  private static List<String> withOwners(List<String> dump) {
    var lines = new ArrayList<String>();
    String owner = "";
    for (String line : dump) {
      if (line.endsWith("{")) {
        owner = line;
        lines.add(line);
      } else if (!line.equals("}")) {
        lines.add(owner + line);
      }
    }
    return lines;
  }

  private static Stream<String> onlyIn(Set<String> these, Set<String> those, String sign) {
    return these.stream().filter(line -> !those.contains(line)).sorted().map(line -> sign + line);
  }
}
