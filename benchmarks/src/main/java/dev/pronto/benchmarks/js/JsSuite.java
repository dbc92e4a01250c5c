package dev.pronto.benchmarks.js;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.pronto.benchmarks.Measurement;
import dev.pronto.harness.Browsers;
import dev.pronto.harness.Command;
import dev.pronto.harness.Engine;
import dev.pronto.harness.LoopbackServer;
import dev.pronto.harness.TeaVmBuild;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Builds the JavaScript benchmarks into {@code target/js}, and runs them. Afterwards {@code node
 * target/js/node.mjs MILLIS WORKLOAD} runs one again without Java, and under a profiler if need be.
 */
public final class JsSuite {
  private static final Path DIRECTORY = Path.of("target", "js");
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** Each gets a process or a page of its own, so that none depends on which ran before it. */
  private static final List<String> WORKLOADS =
      List.of(
          "Ready10",
          "Ready10Polluted",
          "Await10",
          "Pending1",
          "Pending10",
          "Pending10Polluted",
          "Loop1000",
          "Collect1000",
          "Collect1000Waiting",
          "Timeout",
          "Spawn1000",
          "FromPromise",
          "ToPromise",
          "SelfWaking");

  private final int millis;
  private final String only;

  /**
   * Compiles the benchmarks.
   *
   * @param millis how long each side of each workload is timed for, after as long a warm-up
   * @param only a pattern that the workloads to run must contain
   */
  public JsSuite(int millis, String only) throws IOException {
    this.millis = millis;
    this.only = only;
    Files.createDirectories(DIRECTORY);
    TeaVmBuild.of(JsWorkloads.class).writeTo(DIRECTORY.resolve("pronto.mjs"));
    for (String name : List.of("native.mjs", "measure.mjs", "node.mjs", "index.html")) {
      try (InputStream in = requireNonNull(JsSuite.class.getResourceAsStream(name), name)) {
        Files.copy(in, DIRECTORY.resolve(name), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  public List<Measurement> inNode() {
    String script = DIRECTORY.resolve("node.mjs").toString();
    return measureEach(
        workload ->
            Command.run(new ProcessBuilder("node", script, "" + millis, workload), LIMIT).orFail());
  }

  public List<Measurement> inChromium() {
    try (LoopbackServer server = LoopbackServer.serving(DIRECTORY)) {
      return measureEach(workload -> inNewPage(server, workload));
    } finally {
      Browsers.closeAll();
    }
  }

  private String inNewPage(LoopbackServer server, String workload) {
    Page page = Browsers.newPage(Engine.CHROMIUM);
    try {
      page.navigate(server.url("/index.html"));
      Object lines =
          page.evaluate(
              "async args => (await import('/measure.mjs')).measure(...args)",
              List.of(millis, workload));
      return requireNonNull(lines).toString();
    } finally {
      page.context().close();
    }
  }

  private List<Measurement> measureEach(UnaryOperator<String> measure) {
    return WORKLOADS.stream()
        .filter(Pattern.compile(only).asPredicate())
        .map(measure)
        .flatMap(String::lines)
        .map(Measurement::parse)
        .toList();
  }

  /** Gives the size in bytes of each of the {@link Bundles}, minified, and then gzipped. */
  public static List<Measurement> bundleSizes(String only) throws IOException {
    List<Measurement> sizes = new ArrayList<>();
    for (Class<?> program :
        List.of(Bundles.Empty.class, Bundles.Chain.class, Bundles.Await.class)) {
      String name = "Bundle" + program.getSimpleName();
      if (!Pattern.compile(only).matcher(name).find()) {
        continue;
      }
      Path file = TeaVmBuild.of(program).minified(true).writeTo(DIRECTORY.resolve(name + ".mjs"));
      var zipped = new ByteArrayOutputStream();
      try (var gzip = new GZIPOutputStream(zipped)) {
        Files.copy(file, gzip);
      }
      sizes.add(new Measurement(name, "minified", (double) Files.size(file)));
      sizes.add(new Measurement(name, "gzipped", zipped.size()));
    }
    return sizes;
  }

  public static String nodeVersion() {
    return "Node " + Command.run(List.of("node", "-p", "process.versions.node")).orFail().strip();
  }

  /** Launches the browser, which {@link #inChromium} then uses and closes. */
  public static String chromiumVersion() {
    try (BrowserContext context = Browsers.newPage(Engine.CHROMIUM).context()) {
      return "Chromium " + requireNonNull(context.browser()).version().replaceAll("\\..*", "");
    }
  }
}
