package dev.pronto.benchmarks.js;

import static java.util.Objects.requireNonNull;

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
import java.util.zip.GZIPOutputStream;

/**
 * Builds the JavaScript benchmarks into {@code target/js}, and runs them. Afterwards {@code node
 * target/js/node.mjs MILLIS REGEX} runs them again without Java, and under a profiler if need be.
 */
public final class JsSuite {
  private static final Path DIRECTORY = Path.of("target", "js");
  private static final Duration LIMIT = Duration.ofMinutes(20);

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
    var node =
        new ProcessBuilder("node", DIRECTORY.resolve("node.mjs").toString(), "" + millis, only);
    return Command.run(node, LIMIT).orFail().lines().map(Measurement::parse).toList();
  }

  public List<Measurement> inChromium() {
    try (LoopbackServer server = LoopbackServer.serving(DIRECTORY)) {
      Page page = Browsers.newPage(Engine.CHROMIUM);
      page.navigate(server.url("/index.html"));
      Object lines =
          page.evaluate(
              "async ([millis, only]) => (await import('/measure.mjs')).measure(millis, only)",
              List.of(millis, only));
      return String.valueOf(lines).lines().map(Measurement::parse).toList();
    } finally {
      Browsers.closeAll();
    }
  }

  /** Gives the size in bytes of each of the {@link Bundles}, minified, and then gzipped. */
  public static List<Measurement> bundleSizes() throws IOException {
    List<Measurement> sizes = new ArrayList<>();
    for (Class<?> program :
        List.of(Bundles.Empty.class, Bundles.Chain.class, Bundles.Await.class)) {
      String name = "Bundle" + program.getSimpleName();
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

  public static String chromiumVersion() {
    try {
      String version = Browsers.newPage(Engine.CHROMIUM).context().browser().version();
      return "Chromium " + version.replaceAll("\\..*", "");
    } finally {
      Browsers.closeAll();
    }
  }
}
