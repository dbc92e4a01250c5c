package dev.pronto.harness;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.teavm.backend.javascript.JSModuleType;
import org.teavm.diagnostics.DefaultProblemTextConsumer;
import org.teavm.diagnostics.Problem;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Compiles a class on this JVM's class path to an ES module, at TeaVM's ADVANCED level. */
public final class TeaVmBuild {
  private final String mainClass;
  private final List<Path> extraClassPath = new ArrayList<>();
  private final Set<String> reachedMethods = new HashSet<>();
  private boolean strict;
  private boolean minified;

  private TeaVmBuild(String mainClass) {
    this.mainClass = mainClass;
  }

  /** Begins a build of a class that has a {@code main} or {@code @JSExport} methods. */
  public static TeaVmBuild of(Class<?> mainClass) {
    return of(mainClass.getName());
  }

  /** Begins a build of the named class, which {@link #alsoFrom} may supply. */
  public static TeaVmBuild of(String mainClass) {
    return new TeaVmBuild(mainClass);
  }

  /** Adds a directory or jar to the class path. */
  public TeaVmBuild alsoFrom(Path classes) {
    extraClassPath.add(classes);
    return this;
  }

  /** Sets TeaVM's strict mode, which is off by default. */
  public TeaVmBuild strict(boolean strict) {
    this.strict = strict;
    return this;
  }

  /** Sets whether the output is minified, which it is not by default. */
  public TeaVmBuild minified(boolean minified) {
    this.minified = minified;
    return this;
  }

  /** Like {@link #writeTo}, into a new directory under {@code target}. */
  public Path write() {
    return writeTo(Scratch.directory("teavm").resolve("main.mjs"));
  }

  /**
   * Runs TeaVM, and returns {@code file} as an absolute path.
   *
   * @throws IllegalStateException with TeaVM's errors, each with the calls that reach it
   */
  public Path writeTo(Path file) {
    Path output = file.toAbsolutePath();
    var tool = new TeaVMTool();
    tool.setMainClass(mainClass);
    tool.setTargetDirectory(output.resolveSibling(".").toFile());
    tool.setTargetFileName(output.getFileName().toString());
    tool.setJsModuleType(JSModuleType.ES2015);
    tool.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
    tool.setObfuscated(minified);
    tool.setStrict(strict);
    tool.setClassPath(classPath());
    try (URLClassLoader loader = classLoader()) {
      tool.setClassLoader(loader);
      tool.generate();
    } catch (IOException | TeaVMToolException e) {
      throw new IllegalStateException("TeaVM could not compile " + mainClass + ": " + e, e);
    }
    failOnErrors(tool);
    tool.getDependencyInfo().getReachableMethods().stream()
        .filter(method -> tool.getDependencyInfo().getMethod(method).isUsed())
        .forEach(method -> reachedMethods.add(method.toString()));
    return output;
  }

  /** Returns the methods that the finished build could reach, as {@code p.Class.name(I)V}. */
  public Set<String> reachedMethods() {
    return Set.copyOf(reachedMethods);
  }

  private List<File> classPath() {
    var files = new ArrayList<File>();
    extraClassPath.forEach(path -> files.add(path.toFile()));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty() && new File(entry).exists()) {
        files.add(new File(entry));
      }
    }
    return files;
  }

  private URLClassLoader classLoader() throws IOException {
    var urls = new ArrayList<URL>();
    for (Path path : extraClassPath) {
      urls.add(path.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), TeaVmBuild.class.getClassLoader());
  }

  // TeaVM writes its output and returns normally even when it has found errors.
  private void failOnErrors(TeaVMTool tool) {
    var errors = new StringBuilder();
    for (Problem problem : tool.getProblemProvider().getSevereProblems()) {
      var text = new DefaultProblemTextConsumer();
      problem.render(text);
      errors.append('\n').append(text.getText());
      TeaVMProblemRenderer.renderCallStack(
          tool.getDependencyInfo().getCallGraph(), problem.getLocation(), errors);
    }
    if (!errors.isEmpty()) {
      throw new IllegalStateException("TeaVM could not compile " + mainClass + ":" + errors);
    }
  }
}
