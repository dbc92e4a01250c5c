package dev.pronto.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.pronto.Async;
import dev.pronto.benchmarks.Heap;
import dev.pronto.benchmarks.Library;
import dev.pronto.benchmarks.Measurement;
import dev.pronto.benchmarks.breadth.Breadth;
import dev.pronto.benchmarks.breadth.ColdStart;
import dev.pronto.harness.Command;
import dev.pronto.jvm.JvmScheduler;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Takes the JVM's figures on one JDK, each suite in processes of its own. */
record Jdk(Path home, Settings settings) {
  private static final List<String> TARGETS =
      List.of(
          "Ready10",
          "Ready10Polluted",
          "Ready10Thrown",
          "Await10",
          "Await10Suspended",
          "Pending1",
          "Pending10",
          "Loop1000",
          "Collect1000",
          "CollectShuffled",
          "Timeout",
          "Spawn1000");
  private static final List<String> STREAMS =
      List.of("StreamMapPar", "StreamMergeAll", "ChannelHandOff", "SemaphoreHandOff");
  private static final List<String> HEAP_AND_COLLECTOR =
      List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC");
  private static final String COLD_START = "first result in a cold JVM";
  private static final int COLD_STARTS = 7;
  private static final Duration LIMIT = Duration.ofMinutes(20);

  String version() throws IOException {
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(home.resolve("release"))) {
      release.load(in);
    }
    return release.getProperty("JAVA_VERSION", "").replace("\"", "");
  }

  List<Measurement> targets() throws RunnerException {
    List<Measurement> figures = jmh(TARGETS, new OptionsBuilder());
    if (selected("Heap")) {
      figures.addAll(figuresOf(Heap.JVM_OPTIONS, Heap.class));
    }
    return figures;
  }

  List<Measurement> streams() throws RunnerException {
    return jmh(
        STREAMS,
        new OptionsBuilder()
            .warmupIterations(5)
            .warmupTime(TimeValue.milliseconds(400))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(200)));
  }

  /** Times every row, or only the scenarios, whose names have no colon. */
  List<Measurement> breadth(boolean scenariosOnly) throws URISyntaxException {
    String only = (scenariosOnly ? "^(?!.*:).*" : "") + "(?:" + settings.only() + ")";
    List<Measurement> figures =
        new ArrayList<>(
            figuresOf(HEAP_AND_COLLECTOR, Breadth.class, settings.quick() ? "4" : "20", only));
    if (selected(COLD_START)) {
      figures.add(coldStart(Library.PRONTO));
      figures.add(coldStart(Library.COMPLETABLE_FUTURE));
    }
    return figures;
  }

  private Measurement coldStart(Library library) throws URISyntaxException {
    // Only what a user would have, since finding a service opens every jar.
    List<String> classPath = new ArrayList<>();
    for (Class<?> type : List.of(ColdStart.class, Async.class, JvmScheduler.class)) {
      classPath.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    List<String> command =
        List.of(
            java(),
            "-cp",
            String.join(File.pathSeparator, classPath),
            ColdStart.class.getName(),
            library.method);
    double[] nanos =
        IntStream.range(0, COLD_STARTS)
            .mapToDouble(i -> Double.parseDouble(Command.run(command).orFail()))
            .sorted()
            .toArray();
    return new Measurement(COLD_START, library.method, nanos[COLD_STARTS / 2]);
  }

  private List<Measurement> figuresOf(List<String> options, Class<?> main, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of(java(), "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return Command.run(new ProcessBuilder(command), LIMIT)
        .orFail()
        .lines()
        .map(Measurement::parse)
        .toList();
  }

  private List<Measurement> jmh(List<String> classes, ChainedOptionsBuilder options)
      throws RunnerException {
    options
        .jvm(java())
        .forks(settings.forks())
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .output("target/jmh.log");
    if (settings.quick()) {
      options
          .warmupIterations(4)
          .warmupTime(TimeValue.milliseconds(200))
          .measurementIterations(3)
          .measurementTime(TimeValue.milliseconds(100));
    }
    List<Measurement> figures = new ArrayList<>();
    for (String name : classes) {
      if (selected(name)) {
        System.err.println("  " + name);
        var one = new OptionsBuilder().parent(options.build()).include("\\." + name + "\\.");
        new Runner(one.build()).run().forEach(result -> figures.add(figureOf(name, result)));
      }
    }
    return figures;
  }

  private static Measurement figureOf(String name, RunResult result) {
    BenchmarkParams params = result.getParams();
    StringBuilder workload = new StringBuilder(name);
    params.getParamsKeys().forEach(key -> workload.append(", " + key + " " + params.getParam(key)));
    return new Measurement(
        workload.toString(),
        params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1),
        result.getPrimaryResult().getStatistics().getPercentile(50),
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
  }

  private boolean selected(String workload) {
    return Pattern.compile(settings.only()).matcher(workload).find();
  }

  private String java() {
    return home.resolve("bin").resolve("java").toString();
  }
}
