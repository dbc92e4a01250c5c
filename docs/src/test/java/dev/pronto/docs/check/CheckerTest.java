package dev.pronto.docs.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the checks of the manual can fail. */
class CheckerTest {
  private final Snippets snippets = new Snippets(Map.of("sum", "int a;\n\n  int b;\n"));

  @TempDir Path root;

  @Test
  void aRegionLosesItsIndentationAndTheMarkersInsideIt() throws IOException {
    write(
        "A.java",
        "  // region: outer\n  a {\n    // region: inner\n    b\n    // endregion\n  }\n  // endregion");
    write("pom.xml", "<a>\n  <!-- region: xml -->\n  <b/>\n  <!-- endregion -->\n</a>");
    assertEquals(
        Map.of("outer", "a {\n  b\n}\n", "inner", "b\n", "xml", "<b/>\n"), Regions.under(root));
  }

  @Test
  void malformedRegionsAreErrors() throws IOException {
    String whole = "// region: a\n// endregion\n";
    for (String source : List.of("// region: a", "// endregion", whole + whole)) {
      write("A.java", source);
      assertThrows(AssertionError.class, () -> Regions.under(root), source);
    }
  }

  @Test
  void staleUnknownAndUnmarkedSnippetsAreReported() throws IOException {
    Path file =
        write(
            "p.md",
            """
            <!-- snippet: sum -->
            ```java
            int old;
            ```
            <!-- snippet: gone -->
            ```xml
            ```
            ```java
            ```
            ```sh
            ```
            """);
    assertEquals(
        List.of(
            "p.md:2: sum differs from its source. Run " + Snippets.REFRESH,
            "p.md:6: no source file has a region named gone",
            "p.md:8: a Java block needs <!-- snippet: NAME --> above it"),
        snippets.problems(Page.read(file)));
  }

  @Test
  void refreshingReplacesOnlyTheCopies() throws IOException {
    String page =
        "<!-- snippet: sum -->\n```java\n%s```\n\n1. Step\n   <!-- snippet: sum -->\n   ```java\n%s   ```\n";
    Path file = write("p.md", String.format(page, "old\n\n", ""));
    snippets.refresh(Page.read(file));
    assertEquals(
        String.format(page, "int a;\n\n  int b;\n", "   int a;\n\n     int b;\n"),
        Files.readString(file));
    assertEquals(List.of(), snippets.problems(Page.read(file)));
  }

  @Test
  void linksToMissingFilesAndHeadingsAreReported() throws IOException {
    write("other.md", "# Using `await` well");
    Path file =
        write(
            "p.md",
            """
            # Top
            [a](other.md#using-await-well) [b](#top) [c](https://example.org/x) `[d](code.md)`
            [e](other.md#using) ![f](gone.png)
            """);
    assertEquals(
        List.of("p.md:3: broken link other.md#using", "p.md:3: broken link gone.png"),
        Links.problems(Page.read(file)));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(root.resolve(name), text);
  }
}
