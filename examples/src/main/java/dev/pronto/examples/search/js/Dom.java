package dev.pronto.examples.search.js;

import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;

/** Builds the page. Text only ever goes in as text, never as markup. */
final class Dom {
  private Dom() {}

  static HTMLElement byId(String id) {
    return HTMLDocument.current().getElementById(id);
  }

  static HTMLElement add(HTMLElement parent, String tag, String className, String text) {
    HTMLElement child = HTMLDocument.current().createElement(tag);
    child.setClassName(className);
    child.setTextContent(text);
    parent.appendChild(child);
    return child;
  }
}
