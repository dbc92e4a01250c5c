package dev.pronto.packaging;

import static dev.pronto.packaging.Artifact.VERSION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.harness.Command;
import dev.pronto.harness.Node;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds the projects in {@code src/test/projects} outside the checkout, as their authors would:
 * with Maven, from the jars and POMs that this build would install.
 */
class UserProjectsIT {
  private static final String GREETING = "Hello, Ada\n";

  @TempDir static Path outside;
  private static Path repository;

  /** Makes a repository that has this build's Pronto, and shares all else with the user's own. */
  @BeforeAll
  static void install() throws IOException {
    Path own = Path.of(System.getProperty("localRepository"));
    repository = outside.resolve("repository");
    linkChildren(own, repository, "dev");
    linkChildren(own.resolve("dev"), repository.resolve("dev"), "pronto");
    install(Artifact.ROOT.resolve("pom.xml"), "pronto-parent", ".pom");
    for (Artifact artifact : Artifact.values()) {
      install(artifact.pom(), artifact.id, ".pom");
      install(artifact.jar(""), artifact.id, ".jar");
    }
  }

  private static void install(Path file, String id, String suffix) throws IOException {
    Path directory =
        Files.createDirectories(repository.resolve("dev/pronto/" + id + "/" + VERSION));
    Files.copy(file, directory.resolve(id + "-" + VERSION + suffix));
  }

  private static void linkChildren(Path from, Path to, String except) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> children = Files.list(Files.createDirectories(from))) {
      for (Path child : children.filter(path -> !path.endsWith(except)).toList()) {
        Files.createSymbolicLink(to.resolve(child.getFileName()), child);
      }
    }
  }

  /** Spares JUnit a warning about each link. */
  @AfterAll
  static void unlink() throws IOException {
    try (Stream<Path> files = Files.walk(repository, 2)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void aJvmProjectRunsOnTheClassPathAndOnTheModulePath() throws IOException {
    Path project = build("jvm");
    List<String> jars = runtimeJars(project);
    assertEquals(2, jars.size(), "only pronto-jvm and pronto-core are needed: " + jars);
    assertEquals(GREETING, java("-cp", pathOf(project), "hello.Main"));
    assertEquals(GREETING, java("-p", pathOf(project), "-m", "hello/hello.Main"));
  }

  @Test
  void aTeaVmProjectRunsInNode() throws IOException {
    Path project = build("js");
    assertEquals(GREETING, Node.runMain(project.resolve("target/javascript/main.mjs")).orFail());
  }

  @Test
  void withBothPlatformsEachTargetGetsItsOwnScheduler() throws IOException {
    Path project = build("both");
    assertTrue(pathOf(project).contains("pronto-js") && pathOf(project).contains("pronto-jvm"));
    assertEquals(GREETING, java("-cp", pathOf(project), "hello.Main"));
    assertEquals(GREETING, java("-p", pathOf(project), "-m", "hello/hello.Main"));
    assertEquals(GREETING, Node.runMain(project.resolve("target/javascript/main.mjs")).orFail());
  }

  private static Path build(String name) throws IOException {
    Path project = outside.resolve(name);
    copy(Path.of("src/test/projects/hello"), project);
    copy(Path.of("src/test/projects", name), project);
    var maven =
        new ProcessBuilder(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-Dmaven.repo.local=" + repository,
                "process-classes",
                "org.apache.maven.plugins:maven-dependency-plugin:3.9.0:build-classpath",
                "-DincludeScope=runtime",
                "-Dmdep.outputFile=target/jars.txt")
            .directory(project.toFile());
    maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
    maven.environment().remove("MAVEN_BASEDIR");
    Command.run(maven, Duration.ofMinutes(5)).orFail();
    return project;
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private static List<String> runtimeJars(Path project) throws IOException {
    return List.of(Files.readString(project.resolve("target/jars.txt")).split(File.pathSeparator));
  }

  private static String pathOf(Path project) throws IOException {
    return project.resolve("target/classes")
        + File.pathSeparator
        + String.join(File.pathSeparator, runtimeJars(project));
  }

  private static String java(String... arguments) {
    return Command.run(Stream.concat(Stream.of(Command.java()), Stream.of(arguments)).toList())
        .orFail();
  }
}
