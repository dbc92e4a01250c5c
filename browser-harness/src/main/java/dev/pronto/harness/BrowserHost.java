package dev.pronto.harness;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Talks to {@code browser-host.html}, which fetches each request and logs each verdict. Calling
 * into the page instead is several times slower in Firefox, and blocks if the page is in a loop.
 */
final class BrowserHost implements JsHost {
  private record Session(Page page, LoopbackServer server, BlockingQueue<String> requests) {}

  private final Engine engine;
  private final Path directory;
  private @Nullable Session session;

  BrowserHost(Engine engine, Path directory) {
    this.engine = engine;
    this.directory = directory;
    Scratch.copyResource("browser-host.html", directory);
  }

  @Override
  public String run(String request, Duration timeout) {
    if (session == null) {
      session = start();
    }
    BlockingQueue<String> requests = session.requests();
    var verdict =
        new Page.WaitForConsoleMessageOptions()
            .setPredicate(message -> message.text().startsWith(VERDICT_MARK))
            .setTimeout((double) timeout.toMillis());
    try {
      return JsHost.decode(
          session.page().waitForConsoleMessage(verdict, () -> requests.add(request)).text());
    } catch (TimeoutError e) {
      return JsHost.hung(timeout);
    } catch (PlaywrightException e) {
      return "The page crashed: " + e.getMessage();
    }
  }

  private Session start() {
    Page page = Browsers.newPage(engine);
    var requests = new LinkedBlockingQueue<String>();
    var server = LoopbackServer.serving(directory).handle("/next", http -> send(requests, http));
    page.navigate(server.url("/browser-host.html"));
    return new Session(page, server, requests);
  }

  private static void send(BlockingQueue<String> requests, HttpExchange http) throws IOException {
    try (http) {
      // In a header, as a body would be a second packet, which TCP may hold back for 40 ms.
      http.getResponseHeaders().set("Request", requests.take());
      http.sendResponseHeaders(204, -1);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void reset() {
    if (session != null) {
      session.page().context().close();
      session.server().close();
      session = null;
    }
  }
}
