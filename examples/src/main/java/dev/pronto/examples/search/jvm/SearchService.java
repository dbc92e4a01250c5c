package dev.pronto.examples.search.jvm;

import dev.pronto.Async;
import dev.pronto.examples.search.HttpShops;
import dev.pronto.examples.search.Product;
import dev.pronto.examples.search.ProductSearch;
import dev.pronto.examples.search.Results;
import dev.pronto.examples.search.jvm.WebServer.Answer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;

/** The search as a service: {@code GET /search?q=lamp} answers in JSON. */
public final class SearchService {
  private SearchService() {}

  /** Starts a service that asks the shops at {@code shopsOrigin}. */
  public static WebServer start(int port, String shopsOrigin, Duration deadline) {
    var search = new ProductSearch(new HttpShops(new JdkHttp(), shopsOrigin), deadline);
    return new WebServer(port, request -> answer(search, request));
  }

  private static Async<Answer> answer(ProductSearch search, HttpServerRequest request) {
    if (!"/search".equals(request.path())) {
      return Async.succeed(Answer.NOT_FOUND);
    }
    String text = request.getParam("q");
    if (text == null) {
      return Async.succeed(Answer.text(400, "Say what to search for, as in /search?q=lamp\n"));
    }
    return search.search(text).map(found -> new Answer(200, "application/json", json(found)));
  }

  private static String json(Results results) {
    var products = new JsonArray();
    for (Product product : results.products()) {
      products.add(
          JsonObject.of("name", product.name(), "cents", product.cents(), "shop", product.shop()));
    }
    var missing = new JsonArray();
    for (Results.Missing gap : results.missing()) {
      missing.add(JsonObject.of("shop", gap.shop(), "reason", gap.reason()));
    }
    return JsonObject.of("query", results.query(), "products", products, "missing", missing)
        .encode();
  }
}
