package dev.pronto.await;

import dev.pronto.await.bytecode.ClassFiles;
import dev.pronto.await.bytecode.RewriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;

/**
 * Rewrites the blocks in folders of class files, for compilers that cannot run the javac plugin,
 * such as Eclipse's. Running it again changes nothing.
 *
 * <pre>
 * java -cp pronto-await.jar:DEPENDENCIES dev.pronto.await.RewriteClasses [--keep-locals] FOLDER...
 * </pre>
 */
public final class RewriteClasses {
  private static final String USAGE =
      "Usage: java -cp pronto-await.jar:DEPENDENCIES dev.pronto.await.RewriteClasses [--keep-locals] FOLDER...";
  private static final Set<String> ASYNC_TYPES =
      Set.of(
          "dev/pronto/Async", "dev/pronto/Completer", "dev/pronto/Pollable", "dev/pronto/Running");

  private final ClassLoader classPath;
  private final boolean keepLocals;
  private final Consumer<String> output;
  private boolean succeeded = true;

  private RewriteClasses(ClassLoader classPath, boolean keepLocals, Consumer<String> output) {
    this.classPath = classPath;
    this.keepLocals = keepLocals;
    this.output = output;
  }

  /** Prints each problem, and exits with status 1 if any class could not be rewritten. */
  public static void main(String[] args) throws IOException {
    if (!run(List.of(args), System.err::println)) {
      System.exit(1);
    }
  }

  static boolean run(List<String> args, Consumer<String> output) throws IOException {
    var folders = args.stream().filter(arg -> !arg.equals("--keep-locals")).map(Path::of).toList();
    var urls = new ArrayList<URL>();
    for (var folder : folders) {
      if (!Files.isDirectory(folder)) {
        output.accept(folder + " is not a folder.");
        break;
      }
      urls.add(folder.toUri().toURL());
    }
    if (folders.isEmpty() || urls.size() < folders.size()) {
      output.accept(USAGE);
      return false;
    }
    try (var classPath =
        new URLClassLoader(
            urls.toArray(URL[]::new), Thread.currentThread().getContextClassLoader())) {
      var rewriter = new RewriteClasses(classPath, folders.size() < args.size(), output);
      for (var folder : folders) {
        try (var files = Files.walk(folder)) {
          files
              .filter(file -> file.toString().endsWith(".class"))
              .sorted()
              .forEach(rewriter::rewrite);
        }
      }
      return rewriter.succeeded;
    }
  }

  private void rewrite(Path file) {
    for (var problem : ClassFiles.rewrite(file, this::isAsync, keepLocals)) {
      succeeded &= !problem.fatal();
      output.accept(
          file
              + (problem.line() == 0 ? "" : ", source line " + problem.line())
              + (problem.fatal() ? ": error: " : ": warning: ")
              + problem.message());
    }
  }

  /** Reads superclasses from class files, so that no user code is loaded. */
  private boolean isAsync(String type) {
    if (ASYNC_TYPES.contains(type) || type.startsWith("java/")) {
      return ASYNC_TYPES.contains(type);
    }
    try (var classFile = classPath.getResourceAsStream(type + ".class")) {
      if (classFile == null) {
        throw new RewriteException(
            0,
            "Cannot tell whether await() is Pronto's here, because "
                + type.replace('/', '.')
                + " was not found. Add the project's dependencies to the class path.");
      }
      return isAsync(new ClassReader(classFile).getSuperName());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
