package dev.pronto.docs.check;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.HtmlRenderer;

/** Checks links to files and headings. Links to other sites are not followed. */
final class Links {
  private static final HtmlRenderer WITH_ANCHORS =
      HtmlRenderer.builder().extensions(List.of(HeadingAnchorExtension.create())).build();

  private Links() {}

  static List<String> problems(Page page) {
    var problems = new ArrayList<String>();
    for (Node node : page.all(Node.class)) {
      destinationOf(node)
          .filter(destination -> !exists(page, URI.create(destination)))
          .ifPresent(destination -> problems.add(page.problem(node, "broken link " + destination)));
    }
    return problems;
  }

  private static Optional<String> destinationOf(Node node) {
    if (node instanceof Link link) {
      return Optional.of(link.getDestination());
    }
    return node instanceof Image image ? Optional.of(image.getDestination()) : Optional.empty();
  }

  private static boolean exists(Page from, URI link) {
    if (link.isAbsolute()) {
      return true;
    }
    Path file = link.getPath().isEmpty() ? from.file() : from.file().resolveSibling(link.getPath());
    if (!Files.exists(file)) {
      return false;
    }
    return link.getFragment() == null
        || !file.toString().endsWith(".md")
        || WITH_ANCHORS
            .render(Page.read(file).document())
            .contains(" id=\"" + link.getFragment() + "\">");
  }
}
