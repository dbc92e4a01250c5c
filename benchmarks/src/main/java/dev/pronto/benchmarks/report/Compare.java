package dev.pronto.benchmarks.report;

import dev.pronto.benchmarks.Measurement;
import dev.pronto.benchmarks.js.JsSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Runs the comparison, from the {@code benchmarks} directory. See {@link Settings#USAGE}. */
public final class Compare {
  private final Settings settings;
  private final String machine;
  private @Nullable JsSuite js;

  private Compare(Settings settings) {
    this.settings = settings;
    this.machine = Machine.describe() + (settings.quick() ? ", in a quick run" : "");
  }

  public static void main(String[] args) throws Exception {
    if (List.of(args).contains("--help")) {
      System.out.print(Settings.USAGE);
      return;
    }
    Settings settings;
    try {
      settings = Settings.parse(List.of(args));
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n\n" + Settings.USAGE);
      System.exit(2);
      return;
    }
    Compare compare = new Compare(settings);
    for (String part : settings.parts()) {
      compare.run(part);
    }
    if (settings.write()) {
      new Manual(Path.of(".."), Results.kept()).write();
    }
  }

  private void run(String part) throws Exception {
    Jdk first = new Jdk(settings.jdks().get(0), settings);
    switch (part) {
      case "jvm", "breadth" -> {
        for (Path home : settings.jdks()) {
          Jdk jdk = new Jdk(home, settings);
          take(
              part,
              "JDK " + jdk.version(),
              () -> part.equals("jvm") ? jdk.targets() : jdk.breadth(!jdk.equals(first)));
        }
      }
      case "streams" -> take(part, "JDK " + first.version(), first::streams);
      case "node" -> take(part, JsSuite.nodeVersion(), js()::inNode);
      case "chromium" -> take(part, JsSuite.chromiumVersion(), js()::inChromium);
      case "bundles" -> take(part, "TeaVM", JsSuite::bundleSizes);
      default -> {}
    }
  }

  private JsSuite js() throws IOException {
    if (js == null) {
      js = new JsSuite(settings.quick() ? 150 : 500, settings.only());
    }
    return js;
  }

  private void take(String part, String engine, Callable<List<Measurement>> measure)
      throws Exception {
    System.err.println("Running " + part + " on " + engine);
    Results results = new Results(part, engine, machine, measure.call());
    if (results.figures().isEmpty()) {
      System.out.println("No workload of " + part + " matches " + settings.only());
      return;
    }
    if (settings.only().isEmpty()) {
      results.keep();
    }
    System.out.print(Tables.of(results) + Targets.verdicts(results));
    if (part.equals("breadth")) {
      Path file = Path.of("target", "breadth-" + engine.replace(' ', '-') + ".md");
      Files.writeString(file, Tables.ranking(results));
      System.out.println("Every input of every operator is ranked in benchmarks/" + file);
    }
  }
}
