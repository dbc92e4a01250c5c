package dev.pronto.examples.search.js;

import static dev.pronto.examples.search.js.Dom.add;
import static dev.pronto.examples.search.js.Dom.byId;

import dev.pronto.Async;
import dev.pronto.examples.search.HttpShops;
import dev.pronto.examples.search.Product;
import dev.pronto.examples.search.ProductSearch;
import dev.pronto.examples.search.Results;
import dev.pronto.examples.search.SearchBox;
import dev.pronto.examples.search.Shops;
import java.time.Duration;
import java.util.List;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.HTMLInputElement;
import org.teavm.jso.dom.html.HTMLSelectElement;

/** The search as a web page. */
public final class SearchPage {
  private static final List<String> MOODS = List.of("healthy", "slow", "flaky", "down");

  private SearchPage() {}

  /** Brings {@code index.html} to life. */
  @JSExport
  public static void start() {
    int millis = numberInAddress("deadline");
    Duration deadline = millis > 0 ? Duration.ofMillis(millis) : ProductSearch.DEFAULT_DEADLINE;
    byId("deadline").setTextContent(deadline.toMillis() + " ms");

    var timeline = new Timeline(byId("timeline"));
    Shops shops = timeline.watch(new HttpShops(new Fetch(), ""));
    var box = new SearchBox(new ProductSearch(shops, deadline), SearchPage::show);
    var input = (HTMLInputElement) byId("query");
    input.addEventListener(
        "input",
        event -> {
          timeline.markKeystroke();
          byId("answer").setAttribute("aria-busy", "true");
          box.type(input.getValue());
        });
    input.setDisabled(false);
    input.focus();

    for (String shop : Shops.NAMES) {
      addMoodControl(shop);
    }
  }

  private static void show(Results results) {
    HTMLElement answer = byId("answer").clear();
    answer.setAttribute("aria-busy", "false");
    add(answer, "p", "summary", summary(results));
    for (Results.Missing gap : results.missing()) {
      HTMLElement warning = add(answer, "p", "missing", "");
      add(warning, "span", "shop", gap.shop());
      add(warning, "span", "", " " + gap.reason() + ", so its products are not listed.");
    }
    HTMLElement list = add(answer, "ul", "products", "");
    for (Product product : results.products()) {
      HTMLElement item = add(list, "li", "", "");
      add(item, "span", "name", product.name());
      add(item, "span", "shop", product.shop());
      add(item, "span", "price", price(product.cents()));
    }
  }

  private static String summary(Results results) {
    if (results.query().isEmpty()) {
      return "Type to search three shops at once.";
    }
    int count = results.products().size();
    return count + (count == 1 ? " product" : " products") + " for “" + results.query() + "”";
  }

  private static String price(int cents) {
    return "€" + cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
  }

  private static void addMoodControl(String shop) {
    HTMLElement label = add(byId("moods"), "label", "", "");
    add(label, "span", "shop", shop);
    var select = (HTMLSelectElement) add(label, "select", "", "");
    select.setName(shop);
    for (String mood : MOODS) {
      add(select, "option", "", mood);
    }
    syncMood(select, "GET", "/moods/" + shop);
    select.addEventListener(
        "change", event -> syncMood(select, "PUT", "/moods/" + shop + "?to=" + select.getValue()));
  }

  /** Keeps the control disabled until it shows what the server says. */
  private static void syncMood(HTMLSelectElement select, String method, String url) {
    select.setDisabled(true);
    Async.async(
            () -> {
              try {
                select.setValue(Fetch.send(method, url).await().body());
              } finally {
                select.setDisabled(false);
              }
              return true;
            })
        .startAndForget();
  }

  @JSBody(params = "name", script = "return new URLSearchParams(location.search).get(name) | 0;")
  private static native int numberInAddress(String name);
}
