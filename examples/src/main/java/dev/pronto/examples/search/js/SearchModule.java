package dev.pronto.examples.search.js;

import dev.pronto.examples.search.HttpShops;
import dev.pronto.examples.search.Product;
import dev.pronto.examples.search.ProductSearch;
import dev.pronto.examples.search.Results;
import dev.pronto.examples.search.SearchBox;
import dev.pronto.js.AbortSignal;
import dev.pronto.js.JsAsync;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;

/** The search as an ES module. Its types are declared in {@code index.d.ts}. */
public final class SearchModule {
  private SearchModule() {}

  /** A JavaScript function that takes results. */
  @JSFunctor
  public interface Show extends JSObject {
    /** Takes a plain JavaScript object. */
    void show(JSObject results);
  }

  /** Makes a search of the shops at {@code origin}, with a cache of its own. */
  @JSExport
  public static Search createSearch(JSObject origin, JSObject deadlineMillis) {
    Duration deadline = ProductSearch.DEFAULT_DEADLINE;
    if (!JSObjects.isUndefined(deadlineMillis)) {
      double millis =
          ((JSNumber) checked(deadlineMillis, "number", "deadlineMillis")).doubleValue();
      if (Double.isNaN(millis) || millis <= 0) {
        throw new IllegalArgumentException("deadlineMillis must be more than 0");
      }
      deadline = Duration.ofMillis((long) Math.min(millis, Integer.MAX_VALUE));
    }
    var shops = new HttpShops(new Fetch(), string(origin, "origin"));
    return new Search(new ProductSearch(shops, deadline));
  }

  /** What {@link #createSearch} gives to JavaScript. */
  public static final class Search {
    private final ProductSearch search;

    private Search(ProductSearch search) {
      this.search = search;
    }

    /** Searches once. */
    // region: search-export
    @JSExport
    public JSPromise<JSObject> search(JSObject text, @Nullable AbortSignal signal) {
      return JsAsync.toPromise(
          signal, () -> search.search(string(text, "text")).map(SearchModule::toJs));
    }

    // endregion

    /** Makes a box to type into. */
    @JSExport
    public Box box(Show show) {
      return new Box(new SearchBox(search, results -> show.show(toJs(results))));
    }
  }

  /** A {@link SearchBox}, for JavaScript. */
  public static final class Box {
    private final SearchBox box;

    private Box(SearchBox box) {
      this.box = box;
    }

    /** Takes the box's new text. */
    @JSExport
    public void type(JSObject text) {
      box.type(string(text, "text"));
    }

    /** Abandons the search in progress. */
    @JSExport
    public void cancel() {
      box.cancel();
    }
  }

  private static String string(JSObject value, String name) {
    return ((JSString) checked(value, "string", name)).stringValue();
  }

  private static JSObject toJs(Results results) {
    var products = new JSArray<JSObject>();
    for (Product product : results.products()) {
      products.push(product(product.name(), product.cents(), product.shop()));
    }
    var missing = new JSArray<JSObject>();
    for (Results.Missing gap : results.missing()) {
      missing.push(missing(gap.shop(), gap.reason()));
    }
    return results(results.query(), products, missing);
  }

  @JSBody(
      params = {"value", "type", "name"},
      script =
          """
          if (typeof value !== type) throw new TypeError(name + ' must be a ' + type);
          return value;
          """)
  private static native JSObject checked(JSObject value, String type, String name);

  @JSBody(
      params = {"name", "cents", "shop"},
      script = "return {name: name, cents: cents, shop: shop};")
  private static native JSObject product(String name, int cents, String shop);

  @JSBody(
      params = {"shop", "reason"},
      script = "return {shop: shop, reason: reason};")
  private static native JSObject missing(String shop, String reason);

  @JSBody(
      params = {"query", "products", "missing"},
      script = "return {query: query, products: products, missing: missing};")
  private static native JSObject results(String query, JSObject products, JSObject missing);
}
