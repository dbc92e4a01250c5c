package dev.pronto.examples.search.js;

import static dev.pronto.examples.search.js.Dom.add;

import dev.pronto.Async;
import dev.pronto.examples.search.Product;
import dev.pronto.examples.search.Shops;
import java.util.List;
import org.teavm.jso.browser.Performance;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLElement;

/** Draws keystrokes and requests against time. This sets the times, and the style sheet scales. */
final class Timeline {
  private static final int SHORTEST_SPAN_MILLIS = 2000;
  private static final int CLEAR_AFTER_IDLE_MILLIS = 3000;
  private static final int MOST_ROWS = 24;

  private final HTMLElement root;
  private final HTMLElement keys;
  private final HTMLElement rows;
  private final HTMLElement axisEnd;
  private double origin;
  private double lastDrawn = Double.NEGATIVE_INFINITY;
  private int inFlight;
  private boolean frameRequested;

  Timeline(HTMLElement root) {
    this.root = root;
    keys = root.querySelector(".keys");
    rows = root.querySelector(".requests");
    axisEnd = root.querySelector(".axis-end");
  }

  /** Returns shops that act as {@code shops} do, and draw each request. */
  Shops watch(Shops shops) {
    return (shop, query) ->
        Async.async(
            () -> {
              HTMLElement row = begin(shop, query);
              double began = Performance.now();
              String ending = "cancelled"; // Cancellation skips the catch, and runs the finally.
              try {
                List<Product> products = shops.find(shop, query).await();
                ending = "answered";
                return products;
              } catch (Exception e) {
                ending = "failed";
                throw e;
              } finally {
                end(row, ending, (int) (Performance.now() - began));
              }
            });
  }

  void markKeystroke() {
    if (inFlight == 0 && Performance.now() - lastDrawn > CLEAR_AFTER_IDLE_MILLIS) {
      origin = Performance.now();
      keys.clear();
      rows.clear();
    }
    stamp(add(keys, "i", "key", ""), "--from");
    draw();
  }

  private HTMLElement begin(String shop, String query) {
    if (rows.getChildNodes().getLength() == MOST_ROWS) {
      rows.getFirstChild().delete();
    }
    HTMLElement row = add(rows, "li", "lane running", "");
    HTMLElement label = add(row, "span", "label", "");
    add(label, "span", "shop", shop);
    add(label, "span", "query", query);
    add(add(row, "span", "track", ""), "i", "bar", "");
    add(row, "span", "ending", "running");
    stamp(row, "--from");
    inFlight++;
    draw();
    return row;
  }

  private void end(HTMLElement row, String ending, int millis) {
    row.setClassName("lane " + ending);
    HTMLElement text = row.querySelector(".ending");
    text.setTextContent(ending);
    add(text, "span", "took", " · " + millis + " ms");
    stamp(row, "--to");
    inFlight--;
    draw();
  }

  private void draw() {
    lastDrawn = Performance.now();
    int span = Math.max(SHORTEST_SPAN_MILLIS, stamp(root, "--now"));
    root.getStyle().setProperty("--span", Integer.toString(span));
    axisEnd.setTextContent(span + " ms");
    if (inFlight > 0 && !frameRequested) {
      frameRequested = true;
      Window.requestAnimationFrame(
          time -> {
            frameRequested = false;
            draw();
          });
    }
  }

  /** Sets a style property to the time on the axis, and returns that time. */
  private int stamp(HTMLElement element, String property) {
    int millis = (int) (Performance.now() - origin);
    element.getStyle().setProperty(property, Integer.toString(millis));
    return millis;
  }
}
