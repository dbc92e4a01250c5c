package dev.pronto.examples.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pronto.harness.Command;
import dev.pronto.harness.Engine;
import dev.pronto.harness.Node;
import dev.pronto.harness.TeaVmBuild;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
  private static final String TRANSCRIPT =
      """
        callback API:    order 7 is a teapot
        cache hit:       settled without waiting: true, teapot
        custom Pollable: teapot picked, wrapped, boxed
        recovered:       there is no order 8
        fan-out:         Hare asks 9; Snail is too slow; Pigeon asks 5
        cancellation:    reserved a teapot
        cancellation:    put the teapot back
        cancellation:    the checkout is CANCELLED
      """;

  @Test
  void printsTheTranscriptOnTheJvm() {
    String classPath = System.getProperty("java.class.path");
    assertEquals(
        new Command.Result(0, "JVM\n" + TRANSCRIPT, ""),
        Command.run(List.of(Command.java(), "-cp", classPath, JvmMain.class.getName())));
  }

  @Test
  void printsTheSameTranscriptInNode() {
    assumeTrue(Engine.NODE.isSelected(), "-Dparity leaves Node out");
    assertEquals(
        new Command.Result(0, "Node\n" + TRANSCRIPT, ""),
        Node.runMain(TeaVmBuild.of(NodeMain.class).minified(true).write()));
  }
}
