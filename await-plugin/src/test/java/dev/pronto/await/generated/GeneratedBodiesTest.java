package dev.pronto.await.generated;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.await.Project;
import dev.pronto.harness.Engine;
import dev.pronto.harness.Node;
import dev.pronto.harness.TeaVmBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Rules 25 and 27 on random bodies: each must do just what its blocking twin does, whether its
 * awaits are settled, pending, failing or cancelled. {@code -Dbodies=N -DfirstBody=N} runs others.
 */
class GeneratedBodiesTest {
  private static final int FIRST = Integer.getInteger("firstBody", 0);
  private static final int END = FIRST + Integer.getInteger("bodies", 200);
  private static final int BATCH = 100;
  private static final String BODY =
      """
      import dev.pronto.await.generated.Probe;
      @SuppressWarnings("pronto:large")
      class Body%d { static String run() throws Exception { return Probe.%s(%d, p -> %s); } }
      """;
  private static final String MAIN =
      """
      public class Bodies {
        public static String run() throws Exception { return String.join("\\n", List.of(%s)); }
        public static void main(String[] args) throws Exception { System.out.println(run()); }
      }
      """;

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicContainer> behaveLikeTheirBlockingTwins() {
    return IntStream.iterate(FIRST, first -> first < END, first -> first + BATCH)
        .mapToObj(first -> IntStream.range(first, Math.min(first + BATCH, END)).boxed().toList())
        .map(numbers -> new Batch(numbers).tests());
  }

  /**
   * Without the rewriter's precautions, TeaVM shows the handlers of 896 and 3139 a wrong variable,
   * and lets 1639 skip a finally clause.
   */
  @TestFactory
  DynamicContainer avoidTheFaultsOfTeaVm() {
    return new Batch(List.of(896, 1639, 3139)).tests();
  }

  private final class Batch {
    private final int first;
    private final List<Integer> numbers;
    private List<String> expected;
    private Project compiledByJavac;

    Batch(List<Integer> numbers) {
      this.first = numbers.get(0);
      this.numbers = numbers;
    }

    DynamicContainer tests() {
      return DynamicContainer.dynamicContainer(
          "bodies from " + first,
          List.of(
              DynamicTest.dynamicTest("javac", () -> compare(numbers, run(javac()))),
              DynamicTest.dynamicTest("Eclipse", this::compareWithEclipse),
              DynamicTest.dynamicTest("javac and TeaVM", this::compareUnderTeaVm)));
    }

    private void compareWithEclipse() throws Throwable {
      var some = numbers.stream().filter(BodyGenerator::suitsEclipse).toList();
      compare(
          some,
          run(
              project("ecj", some, "direct", BodyGenerator::direct)
                  .ecj("-g:none")
                  .rewriteClasses()));
    }

    private void compareUnderTeaVm() throws Throwable {
      Assumptions.assumeTrue(Engine.NODE.isSelected(), "-Dparity leaves out Node");
      var module = TeaVmBuild.of("Bodies").alsoFrom(javac().classes()).write();
      compare(numbers, Node.runMain(module).orFail().lines().toList());
    }

    /** Every other batch has no debug information. */
    private Project javac() throws IOException {
      if (compiledByJavac == null) {
        var debug = first / BATCH % 2 == 0 ? "-g:none" : "-g";
        compiledByJavac =
            project("javac", numbers, "direct", BodyGenerator::direct)
                .compile(debug, "--release", "17");
      }
      return compiledByJavac;
    }

    private void compare(List<Integer> bodies, List<String> actual) throws Throwable {
      if (expected == null) {
        expected = run(project("twins", numbers, "blocking", BodyGenerator::blocking).compile());
        var endings = Stream.of("returned", "threw", "cancelled []", "cancelled [io");
        assertTrue(numbers.size() < BATCH || endings.allMatch(expected.toString()::contains));
      }
      assertEquals(bodies.size(), actual.size());
      for (int i = 0; i < bodies.size(); i++) {
        int number = bodies.get(i);
        var expectedRuns = expected.get(numbers.indexOf(number)).split("\\|", -1);
        var actualRuns = actual.get(i).split("\\|", -1);
        for (int run = 0; run < expectedRuns.length; run++) {
          var where = "Body " + number + ", scenario " + run + ":\n";
          assertEquals(
              expectedRuns[run], actualRuns[run], () -> where + BodyGenerator.direct(number));
        }
      }
    }

    private Project project(
        String name, List<Integer> bodies, String runner, IntFunction<String> body)
        throws IOException {
      var project = new Project(folder.resolve(name + first));
      var calls = new ArrayList<String>();
      for (int number : bodies) {
        project.add("Body" + number, BODY.formatted(number, runner, number, body.apply(number)));
        calls.add("Body" + number + ".run()");
      }
      return project.add("Bodies", MAIN.formatted(String.join(", ", calls)));
    }

    private static List<String> run(Project project) throws Throwable {
      return ((String) project.call("Bodies", "run")).lines().toList();
    }
  }
}
