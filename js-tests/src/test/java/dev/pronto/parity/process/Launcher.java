package dev.pronto.parity.process;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.harness.Command;
import dev.pronto.harness.Engine;
import dev.pronto.harness.TeaVmBuild;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Runs one of {@link Programs} in a JVM or a Node process of its own. */
final class Launcher {
  private static Path module;

  private Launcher() {}

  /** The engines that can run a process, less those that {@code -Dparity} leaves out. */
  static Stream<Engine> engines() {
    return Stream.of(Engine.JVM, Engine.NODE).filter(Engine::isSelected);
  }

  /**
   * Returns what the program printed, having checked that it exited by itself and reported nothing.
   */
  static String run(Engine engine, int heapMegabytes, String program, int size, Duration limit) {
    var command =
        new ProcessBuilder(engine == Engine.JVM ? jvm(heapMegabytes) : node(heapMegabytes));
    command.command().addAll(List.of(engine.name(), program, String.valueOf(size)));
    // Each of these makes the JVM print a notice, and could override the heap size.
    command
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Command.Result result = Command.run(command, limit);
    String printed = result.orFail();
    assertEquals("", result.err(), printed);
    return printed.strip();
  }

  private static String[] jvm(int heapMegabytes) {
    return new String[] {
      Command.java(),
      "-Xmx" + heapMegabytes + "m",
      "-XX:+UseSerialGC",
      "-XX:+ExitOnOutOfMemoryError",
      "-cp",
      System.getProperty("java.class.path"),
      Programs.class.getName()
    };
  }

  private static synchronized String[] node(int heapMegabytes) {
    if (module == null) {
      module = TeaVmBuild.of(Programs.class).write();
    }
    return new String[] {
      "node",
      "--expose-gc",
      "--max-old-space-size=" + heapMegabytes,
      "--input-type=module",
      "-e",
      "import { main } from " + '"' + module.toUri() + "\"; main(process.argv.slice(1));"
    };
  }
}
