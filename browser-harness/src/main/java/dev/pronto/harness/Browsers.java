package dev.pronto.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Headless browsers, each launched at its first use and kept until {@link #closeAll}. A browser on
 * the PATH is preferred to Playwright's own. Use from one thread at a time.
 */
public final class Browsers {
  private static final Map<Engine, Browser> LAUNCHED = new EnumMap<>(Engine.class);
  private static @Nullable Playwright playwright;

  private Browsers() {}

  /** Opens a blank page that prints its console. The caller closes its {@code context()}. */
  public static Page newPage(Engine engine) {
    Browser browser = LAUNCHED.get(engine);
    if (browser == null || !browser.isConnected()) {
      browser = launch(engine);
      LAUNCHED.put(engine, browser);
    }
    Page page = browser.newContext().newPage();
    page.onConsoleMessage(
        line -> {
          if (!line.text().startsWith(JsHost.VERDICT_MARK)) {
            System.out.println("[" + engine.label() + "] " + line.text());
          }
        });
    return page;
  }

  /** Closes the browsers, which would keep the JVM alive. The end of a JUnit run calls this. */
  public static void closeAll() {
    LAUNCHED.clear();
    if (playwright != null) {
      playwright.close();
      playwright = null;
    }
  }

  private static Browser launch(Engine engine) {
    var options = new BrowserType.LaunchOptions();
    try {
      return switch (engine) {
        case CHROMIUM -> {
          onPath("chromium", "chromium-browser", "google-chrome")
              .ifPresent(options::setExecutablePath);
          yield playwright().chromium().launch(options);
        }
        case FIREFOX -> {
          // This channel drives a stock Firefox; the default one needs Playwright's patched build.
          onPath("firefox-esr", "firefox")
              .ifPresent(path -> options.setExecutablePath(path).setChannel("moz-firefox"));
          yield playwright().firefox().launch(options);
        }
        case JVM, NODE -> throw new IllegalArgumentException(engine + " is not a browser");
      };
    } catch (PlaywrightException e) {
      throw new IllegalStateException(
          "["
              + engine.label()
              + "] The browser could not be launched. Run ./test.sh, which installs it, or leave"
              + " it out on purpose, as in -Dparity=jvm,node.",
          e);
    }
  }

  private static Playwright playwright() {
    if (playwright == null) {
      Path node =
          onPath("node", "node.exe")
              .orElseThrow(() -> new IllegalStateException("Put Node 20 or later on the PATH."));
      // Spares a 200 MB download: the copies of Node that Playwright bundles.
      System.setProperty("playwright.nodejs.path", node.toString());
      var environment = Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");
      playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    }
    return playwright;
  }

  private static Optional<Path> onPath(String... names) {
    String[] directories = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Arrays.stream(names)
        .flatMap(name -> Arrays.stream(directories).map(directory -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
