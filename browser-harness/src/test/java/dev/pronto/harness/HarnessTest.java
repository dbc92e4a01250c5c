package dev.pronto.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Shows that each way for a test to go wrong fails it, and that the failure names the engine. */
class HarnessTest {
  private static final Set<Engine> ALL = EnumSet.allOf(Engine.class);
  private static final Set<Engine> JS = EnumSet.complementOf(EnumSet.of(Engine.JVM));
  private static final Set<Engine> NODE = Set.of(Engine.NODE);
  private static final Set<Mode> ONE_MODE = Set.of(Mode.DEFAULT);

  private static Map<String, String> verdicts;

  @BeforeAll
  static void runSamples() {
    verdicts = Launched.verdictsOf(Samples.Verdicts.class);
  }

  @Test
  void aPassingTestIsReportedOnceForEachEngineAndMode() {
    List<String> labels = labels(ALL, Selection.modes());
    for (String label : labels) {
      assertEquals("PASS", verdicts.get("passes " + label), label);
      assertEquals("PASS", verdicts.get("sameTrace " + label), label);
      assertEquals("PASS", verdicts.get("passesLater " + label), label);
    }
    assertEquals(
        labels.size(), verdicts.keySet().stream().filter(k -> k.startsWith("passes ")).count());
  }

  @Test
  void aWrongValueFailsOnTheEngineThatComputedIt() {
    for (Engine engine : ALL) {
      if (engine.isSelected()) {
        assertFails("wrongValue", Set.of(engine), "but was: <" + engine.label() + ">");
      }
    }
  }

  @Test
  void aWrongValueInAsynchronousWorkFails() {
    assertFails("wrongValueLater", ALL, "expected: <3> but was: <2>");
  }

  @Test
  void aTraceThatDiffersFromTheJvmsFails() {
    assertFails("differentTrace", NODE, "expected: <jvm> but was: <node>");
  }

  @Test
  void anUnusedLaterFails() {
    assertFails("forgetsToAwait", ALL, "never called await");
  }

  @Test
  void anUncaughtErrorFails() {
    assertFails("uncaughtError", JS, "Uncaught error: Error: from a timer");
  }

  @Test
  void anUnhandledRejectionFails() {
    assertFails("unhandledRejection", JS, "Unhandled rejection: Error: nobody listens");
  }

  @Test
  void aThrowThatJavaCannotCatchFails() {
    assertFails("throwsAString", NODE, "only a string");
  }

  @Test
  void aCrashFails() {
    assertFails("exits", NODE, "exited with code 7");
  }

  @Test
  void onlyStrictModeChecksBounds() {
    assumeTrue(Engine.NODE.isSelected() && Selection.modes().size() == 2);
    assertEquals("PASS", verdicts.get("checksBounds [node strict]"));
    assertFails(verdicts, "checksBounds", List.of("[node]"), "nothing was thrown");
  }

  @Test
  void aHangFailsAndLaterTestsStillRun() {
    var hangs = Launched.verdictsOf(Samples.Hangs.class, "parity.modes", "default");
    List<String> labels = labels(ALL, ONE_MODE);
    assertFails(hangs, "neverCompletes", labels, "hung");
    assertFails(hangs, "spins", labels, "hung");
    labels.forEach(label -> assertEquals("PASS", hangs.get("thenPasses " + label), label));
  }

  @Test
  void codeThatTeaVmCannotCompileFailsAndIsNamed() {
    var failed = Launched.verdictsOf(Samples.NotPortable.class, "parity.modes", "default");
    assertFails(failed, "usesTheJdk", labels(NODE, ONE_MODE), "CompletableFuture was not found");
  }

  @Test
  void lifeCycleMethodsAreRefused() {
    assertContains("@BeforeEach", Launched.verdictsOf(Samples.LifeCycle.class).get("any"));
  }

  @Test
  void aPageErrorFailsABrowserTest() {
    List<String> labels = labels(Set.of(Engine.CHROMIUM, Engine.FIREFOX), ONE_MODE);
    var pages = Launched.verdictsOf(Samples.Pages.class);
    assertFails(pages, "pageError", labels, "from the page");
    labels.forEach(label -> assertEquals("PASS", pages.get("passes " + label), label));
  }

  @Test
  void aMissingBrowserIsAnError() throws Exception {
    assumeTrue(Engine.CHROMIUM.isSelected());
    Path node = Path.of(Node.run("-p", "process.execPath").orFail().strip());
    Path onlyNode = Scratch.directory("path");
    Files.createSymbolicLink(onlyNode.resolve("node"), node);
    var java =
        new ProcessBuilder(
            Command.java(),
            "-Dparity=chromium",
            "-cp",
            System.getProperty("java.class.path"),
            Samples.MissingBrowser.class.getName());
    java.environment().put("PATH", onlyNode.toString());
    java.environment().put("PLAYWRIGHT_BROWSERS_PATH", onlyNode.toString());
    assertContains(
        "[chromium] The browser could not be launched. Run ./test.sh",
        Command.run(java, Command.DEFAULT_LIMIT).orFail());
  }

  @Test
  void narrowingLeavesOutTheOtherEngines() {
    var narrowed = Launched.verdictsOf(Samples.Verdicts.class, "parity", "jvm");
    assertEquals("PASS", narrowed.get("usesTheJdk [jvm]"));
    narrowed.keySet().forEach(name -> assertTrue(name.endsWith(" [jvm]"), name));
  }

  @Test
  void everyEngineIsSelectedByDefaultAndAnUnknownOneIsAnError() {
    assertEquals(ALL, Selection.parse("parity", null, Engine.class));
    for (String bad : List.of("jvm,safari", "")) {
      var error =
          assertThrows(
              IllegalArgumentException.class, () -> Selection.parse("parity", bad, Engine.class));
      assertContains("[jvm, node, chromium, firefox]", error.getMessage());
    }
  }

  private static List<String> labels(Set<Engine> engines, Set<Mode> modes) {
    var labels = new ArrayList<String>();
    for (Engine engine : engines) {
      if (engine.isSelected() && (engine == Engine.JVM || modes.contains(Mode.DEFAULT))) {
        labels.add("[" + engine.label() + "]");
      }
      if (engine.isSelected() && engine != Engine.JVM && modes.contains(Mode.STRICT)) {
        labels.add("[" + engine.label() + " strict]");
      }
    }
    assumeFalse(labels.isEmpty(), "-Dparity selects none of " + engines);
    return labels;
  }

  private static void assertFails(String method, Set<Engine> engines, String reason) {
    assertFails(verdicts, method, labels(engines, Selection.modes()), reason);
  }

  private static void assertFails(
      Map<String, String> verdicts, String method, List<String> labels, String reason) {
    for (String label : labels) {
      String verdict = verdicts.get(method + " " + label);
      assertContains(label, verdict);
      assertContains(reason, verdict);
    }
  }

  private static void assertContains(String part, String text) {
    assertTrue(text != null && text.contains(part), () -> "no '" + part + "' in: " + text);
  }
}
