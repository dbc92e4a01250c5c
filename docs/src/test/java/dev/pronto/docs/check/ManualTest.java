package dev.pronto.docs.check;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Checks the README and the manual. With {@code -Drefresh}, first updates their snippets. */
class ManualTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  @TestFactory
  Stream<DynamicTest> snippetsMatchTheirSourcesAndLinksLeadSomewhere() throws IOException {
    var snippets = new Snippets(Regions.under(ROOT));
    return pages().stream()
        .map(file -> dynamicTest(ROOT.relativize(file).toString(), () -> check(file, snippets)));
  }

  private static void check(Path file, Snippets snippets) throws IOException {
    if (Boolean.getBoolean("refresh")) {
      snippets.refresh(Page.read(file));
    }
    Page page = Page.read(file);
    var problems = new ArrayList<>(snippets.problems(page));
    problems.addAll(Links.problems(page));
    assertTrue(problems.isEmpty(), String.join("\n", problems));
  }

  private static List<Path> pages() throws IOException {
    var pages = new ArrayList<Path>();
    for (Path directory : List.of(ROOT, ROOT.resolve("docs"))) {
      try (Stream<Path> files = Files.list(directory)) {
        files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
      }
    }
    assertFalse(pages.isEmpty(), "no pages under " + ROOT);
    return pages;
  }
}
