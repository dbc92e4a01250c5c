package dev.pronto.await;

import static dev.pronto.await.Project.CLASS_PATH;
import static dev.pronto.await.Project.PLUGIN_PATH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import lombok.Value;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However javac is set up, a block is either rewritten or refused. */
class CompilerSetupTest {
  static final String SAMPLE =
      """
      public class Sample {
        public static Object run() {
          var later = new Completer<Integer>();
          var sum = Async.async(() -> 1 + later.await());
          later.succeed(2);
          return sum.block();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void compilesCleanlyUnderEveryLintAndLeavesNoPropertyBehind() throws Throwable {
    assertEquals(3, sample().compile("-Xlint:all", "-Werror").call("Sample", "run"));
    assertTrue(
        System.getProperties().stringPropertyNames().stream()
            .noneMatch(name -> name.startsWith("dev.pronto.await")));
  }

  @Test
  void aBlockMakesNoLambdaObject() throws IOException {
    var classFile =
        Files.readString(
            sample().compile().classes().resolve("Sample.class"), StandardCharsets.ISO_8859_1);
    assertFalse(classFile.contains("LambdaMetafactory"));
  }

  @Test
  void writesToAFolderWithAnAwkwardName() throws Throwable {
    assertEquals(
        3,
        new Project(folder.resolve("a b=c%20#"))
            .add("Sample", SAMPLE)
            .compile()
            .call("Sample", "run"));
  }

  @Test
  void worksAfterLombok() throws Throwable {
    var source =
        SAMPLE.replace("1 + later.await()", "new Box(1 + later.await()).getValue()")
            + "@lombok.Value class Box { int value; }";
    var lombok = Project.pathOf(Value.class) + File.pathSeparator;
    var project = new Project(folder).add("Sample", source);
    project.compile("-cp", lombok + CLASS_PATH, "-processorpath", lombok + PLUGIN_PATH);
    assertEquals(3, project.call("Sample", "run"));
  }

  @Test
  void aBlockInDeadCodeIsNoError() throws IOException {
    var source =
        "class Sample { Object run() { if (false) return Async.async(() -> Async.done().await()); return 1; } }";
    assertEquals(List.of(), new Project(folder).add("Sample", source).javac());
  }

  @Test
  void withoutItsProcessorTheBuildFails() throws IOException {
    assertRefused(sample().javac("-proc:none"), "do not pass -proc:none");
  }

  @Test
  void withoutAnOutputFolderTheBuildFails() throws IOException {
    assertRefused(
        sample().javacWithOnly(List.of("-cp", CLASS_PATH, "-processorpath", PLUGIN_PATH)),
        "with -d");
  }

  @Test
  void withoutThePluginABlockThrowsAndSaysWhy() throws IOException {
    var project = sample().ecj();
    var thrown = assertThrows(IllegalStateException.class, () -> project.call("Sample", "run"));
    assertTrue(thrown.getMessage().contains("pronto-await"), thrown.getMessage());
  }

  @Test
  void aLambdaSharedWithABlockKeepsWorking() throws Throwable {
    var source =
        """
        public class Sample {
          public static Object run() throws Exception {
            Callable<Integer> plain = () -> 5;
            Async<Integer> first = Async.async(() -> 5), second = Async.async(() -> 5);
            return plain.call() + first.block() + second.block();
          }
        }
        """;
    assertEquals(
        15, new Project(folder).add("Sample", source).compile("-g:none").call("Sample", "run"));
  }

  @Test
  void rewritesSeveralModulesAtOnce() throws IOException {
    var project = new Project(folder);
    for (var module : List.of("one", "two")) {
      project.addFile(
          module + "/module-info.java", "module " + module + " { requires dev.pronto; }");
      project.addFile(module + "/" + module + "/package-info.java", "package " + module + ";");
      project.addFile(
          module + "/" + module + "/Sample.java",
          "package " + module + "; import dev.pronto.*;" + SAMPLE);
    }
    var modules = Project.pathOf(Async.class, Nullable.class);
    var options =
        List.of(
            "-p",
            modules,
            "-processorpath",
            PLUGIN_PATH,
            "-d",
            project.classes().toString(),
            "--module-source-path",
            folder.resolve("src").toString());
    assertEquals(List.of(), project.javacWithOnly(options));
    assertTrue(Files.exists(project.classes().resolve("one/one/Sample$$Frame0.class")));
    assertTrue(Files.exists(project.classes().resolve("two/two/Sample$$Frame0.class")));
  }

  private Project sample() throws IOException {
    return new Project(folder).add("Sample", SAMPLE);
  }

  private static void assertRefused(List<Project.Message> messages, String cure) {
    assertEquals(1, messages.size(), messages::toString);
    assertEquals(Diagnostic.Kind.ERROR, messages.get(0).kind());
    assertEquals(4, messages.get(0).line());
    assertTrue(messages.get(0).text().contains(cure), messages::toString);
  }
}
