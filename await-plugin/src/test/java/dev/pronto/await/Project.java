package dev.pronto.await;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.ClassNode;

/** A user's project in a temporary folder, compiled in this process. */
public final class Project {
  public static final String PLUGIN_PATH =
      pathOf(AwaitPlugin.class, ClassReader.class, ClassNode.class, AnalyzerAdapter.class);
  public static final String CLASS_PATH = pathOf(Async.class, Project.class, Nullable.class);

  private static final String IMPORTS =
      "import dev.pronto.*; import java.util.*; import java.util.concurrent.Callable; ";

  private final Path root;
  private final List<Path> sources = new ArrayList<>();

  /** One error or warning. */
  public record Message(Diagnostic.Kind kind, long line, String text) {}

  public Project(Path root) throws IOException {
    this.root = root;
    Files.createDirectories(classes());
  }

  public static String pathOf(Class<?>... types) {
    return Stream.of(types)
        .map(Project::locationOf)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public Path classes() {
    return root.resolve("classes");
  }

  /** Adds a class in the unnamed package. The usual imports share its first line. */
  public Project add(String className, String source) throws IOException {
    return addFile(className + ".java", IMPORTS + source);
  }

  public Project addFile(String path, String source) throws IOException {
    var file = root.resolve("src").resolve(path);
    Files.createDirectories(file.getParent());
    sources.add(Files.writeString(file, source));
    return this;
  }

  /** Runs javac with the plugin on the processor path. */
  public List<Message> javac(String... options) throws IOException {
    var all =
        new ArrayList<>(
            List.of("-cp", CLASS_PATH, "-processorpath", PLUGIN_PATH, "-d", classes().toString()));
    all.addAll(List.of(options));
    return javacWithOnly(all);
  }

  public List<Message> javacWithOnly(List<String> options) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var messages = new ArrayList<Message>();
    // Worded at once: that may load classes, which javac cannot do once it has finished.
    DiagnosticListener<JavaFileObject> collector =
        each ->
            messages.add(
                new Message(each.getKind(), each.getLineNumber(), each.getMessage(Locale.ROOT)));
    try (var files = compiler.getStandardFileManager(null, null, null)) {
      compiler
          .getTask(
              null, files, collector, options, null, files.getJavaFileObjectsFromPaths(sources))
          .call();
    }
    return messages;
  }

  public Project compile(String... options) throws IOException {
    assertEquals(List.of(), javac(options));
    return this;
  }

  /** Runs the Eclipse compiler, which leaves blocks as they are. */
  public Project ecj(String... options) {
    var args =
        new ArrayList<>(
            List.of("-17", "-nowarn", "-proc:none", "-cp", CLASS_PATH, "-d", classes().toString()));
    args.addAll(List.of(options));
    sources.forEach(source -> args.add(source.toString()));
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    assertTrue(
        BatchCompiler.compile(args.toArray(String[]::new), writer, writer, null), output::toString);
    return this;
  }

  /** Runs the command that rewrites a classes folder. */
  public Project rewriteClasses() throws IOException {
    var output = new ArrayList<String>();
    boolean succeeded = RewriteClasses.run(List.of(classes().toString()), output::add);
    assertTrue(succeeded, output::toString);
    return this;
  }

  /** Calls a public static method that takes no arguments, in a fresh class loader. */
  public Object call(String className, String method) throws Throwable {
    try (var loader =
        new URLClassLoader(new URL[] {classes().toUri().toURL()}, getClass().getClassLoader())) {
      return loader.loadClass(className).getMethod(method).invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
