package dev.pronto.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** A published module, as this build left it. */
enum Artifact {
  CORE("core", "pronto-core"),
  JVM("jvm-platform", "pronto-jvm"),
  JS("js-platform", "pronto-js"),
  AWAIT("await-plugin", "pronto-await");

  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final String VERSION = System.getProperty("pronto.version");

  private final String folder;
  final String id;

  Artifact(String folder, String id) {
    this.folder = folder;
    this.id = id;
  }

  Path directory() {
    return ROOT.resolve(folder);
  }

  /** The jar with the given classifier, such as "-sources", or "" for the main one. */
  Path jar(String classifier) {
    return directory().resolve("target/" + id + "-" + VERSION + classifier + ".jar");
  }

  /** The POM that is published. The plugin's omits the dependencies that its jar contains. */
  Path pom() {
    return directory().resolve(this == AWAIT ? "dependency-reduced-pom.xml" : "pom.xml");
  }

  Path classes() {
    return directory().resolve("target/classes");
  }

  /** The types that code outside the module can name, in order of name. */
  List<Class<?>> exportedTypes() {
    ModuleReference module = ModuleFinder.of(classes()).findAll().iterator().next();
    Set<String> packages =
        module.descriptor().exports().stream()
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .collect(Collectors.toSet());
    try (ModuleReader reader = module.open()) {
      return reader
          .list()
          .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
          .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
          .filter(name -> packages.contains(name.substring(0, name.lastIndexOf('.'))))
          .sorted()
          .<Class<?>>map(Artifact::load)
          .filter(Artifact::isVisible)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, Artifact.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  static boolean isVisible(Class<?> type) {
    return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  /** Runs a tool of the JDK, and returns what it printed. */
  static String jdkTool(String name, String... arguments) {
    var text = new StringWriter();
    var out = new PrintWriter(text, true);
    int status = ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments);
    assertEquals(0, status, text::toString);
    return text.toString();
  }
}
