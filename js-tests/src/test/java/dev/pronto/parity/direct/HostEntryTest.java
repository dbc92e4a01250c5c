package dev.pronto.parity.direct;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Page;
import dev.pronto.Async;
import dev.pronto.harness.BrowserTest;
import dev.pronto.harness.Engine;
import dev.pronto.harness.LoopbackServer;
import dev.pronto.harness.Node;
import dev.pronto.harness.TeaVmBuild;
import dev.pronto.js.JsAsync;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.teavm.jso.JSExport;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.dom.html.HTMLElement;

/** Rule 25: the host can call code that awaits, which a TeaVM coroutine would not allow. */
class HostEntryTest {
  private static Path module;

  /** The program under test. */
  public static final class Exports {
    private Exports() {}

    @JSExport
    public static JSPromise<JSString> greet(String name) {
      return JsAsync.toPromise(greeting(name).map(JSString::valueOf));
    }

    @JSExport
    public static void greetOnClick(HTMLElement button) {
      button.addEventListener(
          "click",
          event ->
              Async.async(
                      () -> {
                        button.setTextContent(greeting("click").await());
                        return null;
                      })
                  .startAndForget());
    }

    private static Async<String> greeting(String name) {
      return Async.async(() -> Async.sleep(Duration.ofMillis(1)).as("hello ").await() + name);
    }
  }

  @Test
  void anExportCanAwaitAndNoMethodBecomesACoroutine() throws IOException {
    assumeTrue(Engine.NODE.isSelected(), "-Dparity leaves out Node");
    var script = "console.log(await (await import('" + module().toUri() + "')).greet('node'))";
    assertEquals("hello node\n", Node.run("--input-type=module", "-e", script).orFail());
    assertFalse(Files.readString(module()).contains("if ($rt_resuming())"));
  }

  @BrowserTest
  void aDomHandlerCanAwait(Page page) throws IOException {
    Files.writeString(
        module().resolveSibling("index.html"),
        """
        <!doctype html>
        <script type="module">
          import { greetOnClick } from './main.mjs';
          const button = document.body.appendChild(document.createElement('button'));
          greetOnClick(button);
          button.textContent = 'ready';
        </script>
        <body></body>
        """);
    try (var server = LoopbackServer.serving(module().getParent())) {
      page.navigate(server.url("/index.html"));
      page.getByText("ready").click();
      assertEquals("hello click", page.getByText("hello").textContent());
    }
  }

  private static synchronized Path module() {
    if (module == null) {
      module = TeaVmBuild.of(Exports.class).write();
    }
    return module;
  }
}
