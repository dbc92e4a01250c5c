package dev.pronto.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpExchange;
import dev.pronto.harness.BrowserTest;
import dev.pronto.harness.Command;
import dev.pronto.harness.LoopbackServer;
import dev.pronto.harness.Node;
import dev.pronto.harness.TeaVmBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs {@code scenarios.mjs} against {@link Exports} in each kind of host, with a real server. */
class HostsTest {
  private static final String ALL_PASSED = "8 passed";
  private static Path module;

  private final CountDownLatch begun = new CountDownLatch(1);
  private final CountDownLatch hungUp = new CountDownLatch(1);
  private LoopbackServer server;

  @BeforeAll
  static void build() throws Exception {
    Path scenarios = Path.of(HostsTest.class.getResource("/hosts/scenarios.mjs").toURI());
    module =
        TeaVmBuild.of(Exports.class)
            .minified(true)
            .writeTo(scenarios.resolveSibling("exports.mjs"));
  }

  @BeforeEach
  void serve() {
    server =
        LoopbackServer.serving(module.getParent())
            .handle("/ready", exchange -> answer(exchange, new CountDownLatch(0), "ready"))
            .handle("/begun", exchange -> answer(exchange, begun, "begun"))
            .handle("/hung-up", exchange -> answer(exchange, hungUp, "hung up"))
            .handle("/endless", this::sendUntilTheClientHangsUp);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void inNodeWhichThenExitsByItselfWithNothingReported() {
    Command.Result node = Node.run(module.resolveSibling("node.mjs").toString(), server.url(""));

    assertEquals(ALL_PASSED, node.orFail().strip());
    assertEquals("", node.err());
  }

  @BrowserTest
  void inAPage(Page page) {
    assertEquals(ALL_PASSED, verdictOf(page, "page"));
  }

  @BrowserTest
  void inAWebWorker(Page page) {
    assertEquals(ALL_PASSED, verdictOf(page, "worker"));
  }

  /** TeaVM makes a coroutine of every caller of a blocking method, and exports cannot be one. */
  @Test
  void noMethodBecomesATeaVmCoroutine() throws IOException {
    String script = Files.readString(TeaVmBuild.of(Exports.class).write());

    assertTrue(script.contains("$rt_wrapException"), "the runtime's names are readable");
    assertFalse(script.contains("$rt_suspending()"));
  }

  private String verdictOf(Page page, String host) {
    page.navigate(server.url("/index.html?" + host));
    return page.locator("output:not(:empty)").textContent();
  }

  /** The JDK's server learns of a hang-up only when a write fails. */
  private void sendUntilTheClientHangsUp(HttpExchange exchange) {
    try (exchange) {
      exchange.sendResponseHeaders(200, 0);
      begun.countDown();
      while (!hungUp.await(10, MILLISECONDS)) {
        exchange.getResponseBody().write('.');
        exchange.getResponseBody().flush();
      }
    } catch (IOException e) {
      hungUp.countDown();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void answer(HttpExchange exchange, CountDownLatch when, String text)
      throws IOException {
    try (exchange) {
      byte[] body = (when.await(20, SECONDS) ? text : "never " + text).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
