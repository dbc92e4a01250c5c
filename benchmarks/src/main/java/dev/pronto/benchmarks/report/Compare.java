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
  private static final Path SAVED = Path.of("results");

  private final Settings settings;
  private final String machine = Machine.describe();
  private @Nullable JsSuite js;

  private Compare(Settings settings) {
    this.settings = settings;
  }

  public static void main(String[] args) throws Exception {
    if (List.of(args).contains("--help")) {
      System.out.print(Settings.USAGE);
      return;
    }
    try {
      new Compare(Settings.parse(List.of(args))).run();
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n\n" + Settings.USAGE);
      System.exit(2);
    }
  }

  private void run() throws Exception {
    for (String part : settings.parts()) {
      run(part);
    }
    if (settings.write()) {
      new Manual(Path.of(".."), Results.allIn(SAVED)).write();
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
      case "node" -> take(part, JsSuite.nodeVersion(), () -> js().inNode());
      case "chromium" -> take(part, JsSuite.chromiumVersion(), () -> js().inChromium());
      case "bundles" -> take(part, "TeaVM", () -> JsSuite.bundleSizes(settings.only()));
      default -> {}
    }
  }

  private JsSuite js() throws IOException {
    if (js == null) {
      js = new JsSuite(settings.quick() ? 200 : 700, settings.only());
    }
    return js;
  }

  private void take(String part, String engine, Callable<List<Measurement>> measure)
      throws Exception {
    Results none = new Results(part, engine, machine, false, List.of());
    Results earlier = settings.write() && !settings.only().isEmpty() ? none.savedIn(SAVED) : none;
    System.err.println("Running " + part + " on " + engine);
    Results results = new Results(part, engine, machine, settings.quick(), measure.call());
    if (results.figures().isEmpty()) {
      System.out.println("No workload of " + part + " matches " + settings.only());
      return;
    }
    if (settings.write()) {
      earlier.updatedBy(results).saveIn(SAVED);
    }
    System.out.print(Tables.of(results));
    if (part.equals("breadth")) {
      Path file = Path.of("target", "breadth-" + engine.replace(' ', '-') + ".md");
      Files.writeString(file, Tables.rankings(results));
      System.out.println("Every input of every operator is ranked in benchmarks/" + file);
    }
  }
}
