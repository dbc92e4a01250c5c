package dev.pronto.harness;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/**
 * Generates the classes through which JavaScript calls a test by its index, since TeaVM has no
 * general reflection. Each test class gets a caller in its own package, where it can see the tests.
 */
final class EntryPoints {
  static final String MAIN_CLASS = "ParityMain";

  private EntryPoints() {}

  private static String callerSource(String packageName, String name, CharSequence cases) {
    return """
      package %s;
      public final class %s {
        public static boolean call(int id, dev.pronto.harness.Later later) throws Throwable {
          switch (id) {
      %s      default: throw new AssertionError("No test has the index " + id);
          }
        }
      }
      """
        .formatted(packageName, name, cases);
  }

  private static String mainSource(CharSequence dispatch) {
    return """
      public final class ParityMain {
        @org.teavm.jso.JSExport
        public static org.teavm.jso.JSObject run(int id, String engine) {
          return dev.pronto.harness.JsCase.run(engine, later -> {
      %s      throw new AssertionError("No test has the index " + id);
          });
        }
      }
      """
        .formatted(dispatch);
  }

  /** Writes and compiles the classes, and returns {@code directory}, which then holds them. */
  static Path compile(List<ParityCase> tests, Path directory) {
    Map<Class<?>, List<Integer>> idsByClass = new LinkedHashMap<>();
    for (int id = 0; id < tests.size(); id++) {
      idsByClass.computeIfAbsent(tests.get(id).testClass(), type -> new ArrayList<>()).add(id);
    }
    var sources = new ArrayList<Path>();
    var dispatch = new StringBuilder();
    idsByClass.forEach(
        (type, ids) -> {
          String caller = "ParityCaller" + sources.size();
          var cases = new StringBuilder();
          ids.forEach(id -> cases.append(caseFor(id, tests.get(id))));
          String source = callerSource(type.getPackageName(), caller, cases);
          sources.add(Scratch.write(directory.resolve(caller + ".java"), source));
          dispatch.append(
              "switch (id) { case %s: return %s.%s.call(id, later); }\n"
                  .formatted(
                      String.join(", ", ids.stream().map(String::valueOf).toList()),
                      type.getPackageName(),
                      caller));
        });
    sources.add(Scratch.write(directory.resolve(MAIN_CLASS + ".java"), mainSource(dispatch)));
    javac(sources, directory);
    return directory;
  }

  private static String caseFor(int id, ParityCase test) {
    return "case %d: new %s().%s(%s); return %b;\n"
        .formatted(
            id,
            test.testClass().getCanonicalName(),
            test.method().getName(),
            test.takesLater() ? "later" : "",
            test.takesLater());
  }

  private static void javac(List<Path> sources, Path output) {
    var arguments = new ArrayList<>(List.of("--release", "17", "-proc:none", "-implicit:none"));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", "" + output));
    sources.forEach(source -> arguments.add(source.toString()));
    var log = new ByteArrayOutputStream();
    if (ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException(
          "A parity test must be a method that takes nothing or a Later, in a class with a"
              + " constructor that takes nothing.\n"
              + log.toString(StandardCharsets.UTF_8));
    }
  }
}
