package dev.pronto.await;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command that rewrites what the Eclipse compiler wrote. */
class RewriteClassesTest {
  @TempDir Path folder;

  @Test
  void rewritesOnceAndThenChangesNothing() throws Throwable {
    var project =
        new Project(folder).add("Sample", CompilerSetupTest.SAMPLE).ecj().rewriteClasses();
    var file = project.classes().resolve("Sample.class");
    byte[] once = Files.readAllBytes(file);
    assertArrayEquals(
        once, Files.readAllBytes(project.rewriteClasses().classes().resolve("Sample.class")));
    assertEquals(3, project.call("Sample", "run"));
  }

  @Test
  void tellsAPollableFromAnotherClassWithAnAwait() throws Throwable {
    var project = withLookalike().rewriteClasses();
    assertEquals("leaf other", project.call("Sample", "run"));
  }

  @Test
  void asksForTheClassPathWhenItCannotTell() throws IOException {
    var project = withLookalike();
    Files.delete(project.classes().resolve("Other.class"));
    assertFails(List.of(project.classes().toString()), "Other was not found");
  }

  @Test
  void reportsEachMisuseAtItsLine() throws IOException {
    var source =
        """
        class Sample {
          Async<Integer> a;
          int outside() throws Exception { return a.await(); }
          Object nested = Async.async(() -> (Callable<Integer>) () -> a.await());
          Callable<Integer> reference = a::await;
          class Inner { Object locked = Async.async(() -> { synchronized (this) { return a.await(); } }); }
          class Abrupt { Object block = Async.async(() -> { try { a.await(); } finally { return 1; } }); }
        }
        """;
    var project = new Project(folder).add("Sample", source).ecj();
    assertFails(
        List.of(project.classes().toString()),
        "line 3: error: await() is allowed only inside",
        "line 4: error: await() cannot suspend a lambda",
        "line 5: error: await cannot be a method reference",
        "line 6: error: await() is not allowed inside synchronized",
        "line 7: error: A block that awaits cannot be cancelled safely");
  }

  @Test
  void namesAClassItCannotRead() throws IOException {
    var file =
        new Project(folder)
            .add("Sample", CompilerSetupTest.SAMPLE)
            .ecj()
            .classes()
            .resolve("Sample.class");
    byte[] fromTheFuture = Files.readAllBytes(file);
    fromTheFuture[7] = 120;
    Files.write(file, fromTheFuture);
    assertFails(List.of(folder.toString()), "update pronto-await");
    assertArrayEquals(fromTheFuture, Files.readAllBytes(file));
  }

  @Test
  void explainsItsArguments() throws IOException {
    assertFails(List.of(), "Usage:");
    assertFails(List.of(folder.resolve("missing").toString()), "missing is not a folder", "Usage:");
  }

  private Project withLookalike() throws IOException {
    var source =
        """
        class Leaf extends Pollable<String> { public Async<String> poll(Runnable wake) { return Async.succeed("leaf "); } }
        class Other { Object await() { return "other"; } }
        public class Sample {
          public static Object run() { return Async.async(() -> new Leaf().await() + new Other().await()).block(); }
        }
        """;
    return new Project(folder).add("Sample", source).ecj();
  }

  private static void assertFails(List<String> args, String... expected) throws IOException {
    var output = new ArrayList<String>();
    assertFalse(RewriteClasses.run(args, output::add));
    assertEquals(expected.length, output.size(), output::toString);
    for (var text : expected) {
      assertTrue(output.stream().anyMatch(line -> line.contains(text)), output::toString);
    }
  }
}
