package dev.pronto.packaging;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the dependencies between packages running one way. */
class PackageArrowsTest {
  // A package may use only those with a lower number.
  private static final Map<String, Integer> LAYERS =
      Map.ofEntries(
          entry("dev.pronto.function", 0),
          entry("dev.pronto.spi", 0),
          entry("dev.pronto.internal", 1),
          entry("dev.pronto", 2),
          entry("dev.pronto.concurrent", 3),
          entry("dev.pronto.stream", 4),
          entry("dev.pronto.testing", 4),
          entry("dev.pronto.runtime", 4),
          entry("dev.pronto.jvm", 4),
          entry("dev.pronto.js", 4),
          entry("dev.pronto.jvm.internal", 5),
          entry("dev.pronto.js.internal", 5));

  private static final Pattern ARROW =
      Pattern.compile("(?m)^\\s+(dev\\.pronto\\S+)\\s+-> (dev\\.pronto\\S+)");

  private record Arrow(String from, String to) {}

  @ParameterizedTest
  @EnumSource(names = {"CORE", "JVM", "JS"})
  void arrowsRunDownwards(Artifact artifact) throws IOException {
    List<Arrow> arrows = arrowsOf(artifact);
    assertFalse(arrows.isEmpty());
    assertEquals(List.of(), arrows.stream().filter(arrow -> !isAllowed(arrow)).toList());
  }

  @Test
  void upwardAndSidewaysArrowsAndReachesIntoTheMachineryAreRefused() {
    assertFalse(isAllowed(new Arrow("dev.pronto.internal.A", "dev.pronto.Async")));
    assertFalse(isAllowed(new Arrow("dev.pronto.stream.A", "dev.pronto.testing.B")));
    assertFalse(isAllowed(new Arrow("dev.pronto.concurrent.A", "dev.pronto.internal.B")));
  }

  private static boolean isAllowed(Arrow arrow) {
    String from = packageOf(arrow.from());
    String to = packageOf(arrow.to());
    assertTrue(LAYERS.containsKey(from) && LAYERS.containsKey(to), "Give a layer to " + arrow);
    boolean builtOnPublicApi =
        from.equals("dev.pronto.concurrent") || from.equals("dev.pronto.stream");
    if (builtOnPublicApi && to.equals("dev.pronto.internal")) {
      return false;
    }
    return LAYERS.get(from) > LAYERS.get(to);
  }

  private static List<Arrow> arrowsOf(Artifact artifact) throws IOException {
    // Given class files one by one, jdeps does not try to resolve the module.
    var arguments = new ArrayList<>(List.of("-verbose:class"));
    try (Stream<Path> files = Files.walk(artifact.classes().resolve("dev"))) {
      files.map(Path::toString).filter(file -> file.endsWith(".class")).forEach(arguments::add);
    }
    return ARROW
        .matcher(Artifact.jdkTool("jdeps", arguments.toArray(String[]::new)))
        .results()
        .map(match -> new Arrow(match.group(1), match.group(2)))
        .toList();
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.'));
  }
}
