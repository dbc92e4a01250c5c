package dev.pronto.docs.check;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.SourceSpan;

/** Compares code blocks with the regions that they are copies of. */
record Snippets(Map<String, String> regions) {
  static final String REFRESH = "mvn -Dquick -Drefresh -pl docs -am test -Dtest=ManualTest";

  private static final Pattern MARKER = Pattern.compile("\\s*<!-- snippet: (\\S+) -->\\s*");

  List<String> problems(Page page) {
    var problems = new ArrayList<String>();
    for (FencedCodeBlock block : page.all(FencedCodeBlock.class)) {
      String name = nameOf(block).orElse(null);
      if (name == null) {
        if (block.getInfo().equals("java")) {
          problems.add(page.problem(block, "a Java block needs <!-- snippet: NAME --> above it"));
        }
      } else if (!regions.containsKey(name)) {
        problems.add(page.problem(block, "no source file has a region named " + name));
      } else if (!regions.get(name).equals(block.getLiteral())) {
        problems.add(page.problem(block, name + " differs from its source. Run " + REFRESH));
      }
    }
    return problems;
  }

  /** Rewrites the page with a new copy of each region. */
  void refresh(Page page) throws IOException {
    var lines = new ArrayList<>(Files.readAllLines(page.file()));
    List<FencedCodeBlock> blocks = page.all(FencedCodeBlock.class);
    Collections.reverse(blocks); // So that no edit moves a block that is still to come.
    for (FencedCodeBlock block : blocks) {
      String text = nameOf(block).map(regions::get).orElse(null);
      if (text != null) {
        SourceSpan fence = block.getSourceSpans().get(0);
        String indent = " ".repeat(fence.getColumnIndex() + block.getFenceIndent());
        int first = fence.getLineIndex() + 1;
        lines.subList(first, first + (int) block.getLiteral().lines().count()).clear();
        lines.addAll(first, text.lines().map(line -> (indent + line).stripTrailing()).toList());
      }
    }
    Files.writeString(page.file(), String.join("\n", lines) + "\n");
  }

  private static Optional<String> nameOf(FencedCodeBlock block) {
    if (block.getPrevious() instanceof HtmlBlock html) {
      Matcher marker = MARKER.matcher(html.getLiteral());
      if (marker.matches()) {
        return Optional.of(marker.group(1));
      }
    }
    return Optional.empty();
  }
}
