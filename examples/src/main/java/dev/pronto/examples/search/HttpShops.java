package dev.pronto.examples.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pronto.Async;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;

/** Shops that answer over HTTP, with a line for each product: cents, a space, and its name. */
public record HttpShops(Http http, String origin) implements Shops {
  /** Takes the origin with or without a final slash. */
  public HttpShops {
    origin = origin.endsWith("/") ? origin.substring(0, origin.length() - 1) : origin;
  }

  @Override
  public Async<List<Product>> find(String shop, String query) {
    return Async.async(
        () -> {
          String url = origin + "/shops/" + shop + "?q=" + URLEncoder.encode(query, UTF_8);
          Http.Reply reply = http.get(url).await();
          if (reply.status() == 200) {
            return parse(shop, reply.body());
          }
          String problem = shop + " answered " + reply.status();
          throw reply.status() >= 500
              ? new IOException(problem)
              : new IllegalStateException(problem);
        });
  }

  private static List<Product> parse(String shop, String body) {
    List<Product> products = new ArrayList<>();
    for (int at = 0; at < body.length(); ) {
      int space = body.indexOf(' ', at);
      int end = body.indexOf('\n', at);
      if (space < 0 || end < space) {
        throw new IllegalStateException(shop + " sent a line that is not a product");
      }
      int cents = Integer.parseInt(body.substring(at, space));
      products.add(new Product(body.substring(space + 1, end), cents, shop));
      at = end + 1;
    }
    return products;
  }
}
