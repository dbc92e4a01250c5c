package dev.pronto.harness;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The selected parity tests compiled to JavaScript, and the hosts that run them. */
final class Suite implements AutoCloseable {
  private final List<ParityCase> tests = JunitRun.javaScriptTests();
  private final Path directory = Scratch.directory("parity");
  private final Map<Mode, CompletableFuture<Path>> bundles = new EnumMap<>(Mode.class);
  private final Map<Engine, JsHost> hosts = new EnumMap<>(Engine.class);
  private boolean buildFailureShown;

  /** Returns the suite of this JUnit run, which closes it at the end. */
  static Suite of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Suite.class, type -> new Suite(), Suite.class);
  }

  private Suite() {
    Scratch.copyResource("runner.mjs", directory);
    Path entry = EntryPoints.compile(tests, directory.resolve("entry"));
    // TeaVM uses one core, so the modes are built side by side.
    for (Mode mode : Selection.modes()) {
      var build = TeaVmBuild.of(EntryPoints.MAIN_CLASS).alsoFrom(entry).strict(mode == Mode.STRICT);
      Path file = directory.resolve(mode + ".mjs");
      bundles.put(mode, CompletableFuture.supplyAsync(() -> build.writeTo(file), Suite::inThread));
    }
  }

  private static void inThread(Runnable task) {
    new Thread(task, "teavm").start();
  }

  /** Returns the verdict: see {@link JsHost#PASS}. */
  String run(ParityCase test, Engine engine, Mode mode) {
    Path bundle;
    try {
      bundle = Objects.requireNonNull(bundles.get(mode)).join();
    } catch (CompletionException e) {
      if (buildFailureShown) {
        return "TeaVM could not compile the selected tests: see the first failure.";
      }
      buildFailureShown = true;
      return String.valueOf(e.getCause());
    }
    String request = "./" + bundle.getFileName() + " " + tests.indexOf(test) + " " + engine;
    JsHost host = hosts.computeIfAbsent(engine, this::newHost);
    String verdict = host.run(request, test.timeout());
    if (!verdict.startsWith(JsHost.PASS)) {
      host.reset(); // Whatever the test left behind must not fail the next one.
    }
    return verdict;
  }

  private JsHost newHost(Engine engine) {
    return engine == Engine.NODE ? new NodeHost(directory) : new BrowserHost(engine, directory);
  }

  @Override
  public void close() {
    hosts.values().forEach(JsHost::reset);
  }
}
