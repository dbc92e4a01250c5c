package dev.pronto.parity.process;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.harness.Engine;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the soak on the JVM and in Node at once, for {@code pronto.soak.seconds}. */
class SoakTest {
  private static final int SECONDS = Integer.getInteger("pronto.soak.seconds", 3);
  private static final int HEAP_MEGABYTES = 48;

  @Test
  void memoryStaysFlatAndEveryOpenIsClosed() {
    List<Running<String>> soaks =
        Launcher.engines().map(engine -> Async.start(() -> soak(engine))).toList();
    Tasks.joinAll(soaks).andThen(Async.collectAll(soaks)).block().forEach(System.out::println);
  }

  private static String soak(Engine engine) {
    Duration limit = Duration.ofSeconds(SECONDS).plusMinutes(2);
    String printed = Launcher.run(engine, HEAP_MEGABYTES, "soak", SECONDS, limit);
    // A hang in Node ends the process with no error, so the last line is the proof of success.
    assertTrue(printed.endsWith("\n" + SECONDS), printed);
    return "Soak on " + engine.label() + ":\n" + printed + " seconds";
  }
}
