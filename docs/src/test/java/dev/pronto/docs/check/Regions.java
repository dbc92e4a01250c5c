package dev.pronto.docs.check;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the named regions of source files, which are the originals of the manual's snippets. */
final class Regions {
  private static final Pattern SOURCE = Pattern.compile(".*\\.(java|xml|m?js|ts|html)");
  private static final Pattern BEGIN = Pattern.compile("\\s*(?://|<!--) region: (\\S+)( -->)?\\s*");
  private static final Pattern END = Pattern.compile("\\s*(?://|<!--) endregion( -->)?\\s*");

  private record Open(String name, List<String> lines) {}

  private Regions() {}

  /** Maps the name of each region under {@code root} to its text, without its indentation. */
  static Map<String, String> under(Path root) throws IOException {
    var regions = new HashMap<String, String>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return directory.endsWith("target") || directory.endsWith(".git")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
              throws IOException {
            if (SOURCE.matcher(file.toString()).matches()) {
              read(file, regions);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return regions;
  }

  private static void read(Path file, Map<String, String> regions) throws IOException {
    var open = new ArrayDeque<Open>();
    for (String line : Files.readAllLines(file)) {
      Matcher begin = BEGIN.matcher(line);
      if (begin.matches()) {
        open.push(new Open(begin.group(1), new ArrayList<>()));
      } else if (!END.matcher(line).matches()) {
        open.forEach(region -> region.lines().add(line));
      } else if (open.isEmpty()) {
        throw new AssertionError(file + " ends a region that it did not begin");
      } else {
        Open region = open.pop();
        String text = String.join("\n", region.lines()).stripTrailing().stripIndent() + "\n";
        if (regions.put(region.name(), text) != null) {
          throw new AssertionError(file + " reuses the region name " + region.name());
        }
      }
    }
    if (!open.isEmpty()) {
      throw new AssertionError(file + " does not end the region " + open.peek().name());
    }
  }
}
