package dev.pronto.docs.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A parsed Markdown file. */
record Page(Path file, Node document) {
  private static final Parser PARSER =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES).build();

  static Page read(Path file) {
    try {
      return new Page(file, PARSER.parse(Files.readString(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the nodes of one type, in reading order. */
  <N extends Node> List<N> all(Class<N> type) {
    var found = new ArrayList<N>();
    collect(document, type, found);
    return found;
  }

  private static <N extends Node> void collect(Node parent, Class<N> type, List<N> found) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
      collect(node, type, found);
    }
  }

  String problem(Node at, String text) {
    return file.getFileName() + ":" + (at.getSourceSpans().get(0).getLineIndex() + 1) + ": " + text;
  }
}
