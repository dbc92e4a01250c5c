package dev.pronto.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.harness.Command;
import java.io.File;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NoPlatformTest {
  static final class Program {
    public static void main(String[] args) {
      System.out.println(Async.succeed(20).map(x -> x + 1).block());
      // Twice, since an error from a static initialiser would lose its message the second time.
      for (int i = 0; i < 2; i++) {
        try {
          Async.sleep(Duration.ofMillis(1)).start();
        } catch (IllegalStateException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  @Test
  void coreAloneHandlesSettledValuesAndSaysWhatToAddForTheRest() {
    String classPath = Artifact.CORE.classes() + File.pathSeparator + "target/test-classes";
    var command = List.of(Command.java(), "-cp", classPath, Program.class.getName());
    List<String> lines = Command.run(command).orFail().lines().toList();
    assertEquals(3, lines.size(), lines::toString);
    assertEquals("21", lines.get(0));
    for (String error : lines.subList(1, 3)) {
      assertTrue(error.contains("pronto-jvm") && error.contains("pronto-js"), error);
    }
  }
}
