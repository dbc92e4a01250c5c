package dev.pronto.examples.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.harness.Command;
import dev.pronto.harness.Engine;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The ES module: tsc checks a caller against its declarations, and Node runs that caller. */
class SearchModuleTest {
  private final Completer<Void> allHeld = new Completer<>();
  private final AtomicInteger held = new AtomicInteger();

  @Test
  void aTypeScriptCallerCompilesAndRuns() throws Exception {
    assumeTrue(Engine.NODE.isSelected(), "-Dparity leaves Node out");
    Path project = Path.of(getClass().getResource("/typescript").toURI());
    run(project, "npm", "ci", "--prefer-offline", "--no-audit", "--no-fund");
    run(project, "npm", "exec", "--no", "--", "tsc");

    try (var shops = new HeldShops()) {
      for (String shop : Shops.NAMES) {
        shops.site.shop(shop).behave(query -> behave(shops, query));
      }

      assertEquals(
          """
          {"query":"teapot","products":[{"name":"Clay teapot","cents":7600,"shop":"quarry"}],\
          "missing":[]}
          aborted: changed my mind
          box: kettle
          missing: birch timed out
          slash: 1
          Error: deadlineMillis must be more than 0
          TypeError: text must be a string
          """,
          run(project, "node", "caller.js", shops.site.origin()));
      shops.awaitAborted(3);
    }
  }

  /** The caller learns that its held requests have arrived when "mug" is answered. */
  private Async<?> behave(HeldShops shops, String query) {
    if (query.equals("held") && held.incrementAndGet() == Shops.NAMES.size()) {
      allHeld.succeed(null);
    }
    return switch (query) {
      case "held" -> shops.hold();
      case "mug" -> allHeld;
      case "never" -> Async.never();
      default -> Async.done();
    };
  }

  private static String run(Path directory, String... command) {
    var process = new ProcessBuilder(command).directory(directory.toFile());
    return Command.run(process, Command.DEFAULT_LIMIT).orFail();
  }
}
