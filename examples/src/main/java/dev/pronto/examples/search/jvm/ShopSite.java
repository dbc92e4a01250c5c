package dev.pronto.examples.search.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pronto.Async;
import dev.pronto.examples.search.Shops;
import dev.pronto.examples.search.jvm.PretendShop.Mood;
import dev.pronto.examples.search.jvm.WebServer.Answer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Serves the pretend shops and the search page, from one origin.
 *
 * <ul>
 *   <li>{@code GET /shops/birch?q=lamp} searches a shop.
 *   <li>{@code GET /moods/birch} tells its mood, and {@code PUT /moods/birch?to=slow} sets it.
 * </ul>
 */
public final class ShopSite implements AutoCloseable {
  private static final Duration LATENCY_STEP = Duration.ofMillis(140);

  private final Map<String, Answer> files =
      Map.of(
          "/", new Answer(200, "text/html", resource("page/index.html")),
          "/page.css", new Answer(200, "text/css", resource("page/page.css")),
          "/page.js", new Answer(200, "text/javascript", resource("page/page.js")));
  private final Map<String, PretendShop> shops = new HashMap<>();
  private final WebServer server;

  /** Starts listening on {@code port}, or on any free one if that is 0. */
  public ShopSite(int port) {
    for (String name : Shops.NAMES) {
      var catalogue = resource("catalogues/" + name + ".txt").lines().toList();
      shops.put(name, new PretendShop(catalogue, LATENCY_STEP.multipliedBy(shops.size() + 1L)));
    }
    server = new WebServer(port, this::answer);
  }

  /** Returns the site's address, without a final slash. */
  public String origin() {
    return server.origin();
  }

  /** Returns one of {@link Shops#NAMES}. */
  public PretendShop shop(String name) {
    return requireNonNull(shops.get(name), name);
  }

  private Async<Answer> answer(HttpServerRequest request) throws Exception {
    String path = requireNonNullElse(request.path(), "");
    String name = path.substring(path.lastIndexOf('/') + 1);
    PretendShop shop = shops.get(name);
    if (shop != null && path.equals("/shops/" + name)) {
      return shop.answer(request.getParam("q", ""));
    }
    if (shop != null && path.equals("/moods/" + name)) {
      return Async.succeed(answerAboutMood(shop, request));
    }
    return Async.succeed(files.getOrDefault(path, Answer.NOT_FOUND));
  }

  private static Answer answerAboutMood(PretendShop shop, HttpServerRequest request) {
    if (request.method().equals(HttpMethod.PUT)) {
      try {
        shop.setMood(Mood.valueOf(request.getParam("to", "").toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        return Answer.text(400, "Set ?to= to one of " + Arrays.toString(Mood.values()) + "\n");
      }
    }
    return Answer.text(200, shop.mood().name().toLowerCase(Locale.ROOT));
  }

  private static String resource(String name) {
    try (InputStream in = ShopSite.class.getResourceAsStream("/search/" + name)) {
      requireNonNull(in, name + " is missing. Build the examples with Maven, which runs TeaVM.");
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
