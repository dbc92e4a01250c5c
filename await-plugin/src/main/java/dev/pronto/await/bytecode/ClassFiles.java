package dev.pronto.await.bytecode;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Rewrites class files where they lie. */
public final class ClassFiles {
  private ClassFiles() {}

  /**
   * Rewrites the blocks of a class and writes their frame classes beside it. A class with no
   * blocks, one already rewritten and one with a fatal problem are left as they are.
   *
   * @param isAsyncType tells whether the class with an internal name is a subtype of {@code Async}
   * @param keepLocals whether to save dead locals too, for debuggers
   */
  public static List<Problem> rewrite(
      Path file, Predicate<String> isAsyncType, boolean keepLocals) {
    try {
      byte[] original = Files.readAllBytes(file);
      // Not parsing other classes is faster, and works for class file versions that ASM rejects.
      var text = new String(original, StandardCharsets.ISO_8859_1);
      if (!text.contains("\1\0\5async") && !text.contains("\1\0\5await")) {
        return List.of();
      }
      var result = ClassRewriter.rewrite(original, isAsyncType, keepLocals);
      for (var entry : result.classes().entrySet()) {
        var name = entry.getKey().substring(entry.getKey().lastIndexOf('/') + 1);
        Files.write(file.resolveSibling(name + ".class"), entry.getValue());
      }
      return result.problems();
    } catch (IOException e) {
      return fatal("pronto-await could not read or write " + file + ": " + e);
    } catch (RuntimeException e) {
      return fatal(
          "pronto-await could not rewrite "
              + file
              + ": "
              + e
              + ". If the class is for a newer Java than pronto-await knows, update pronto-await"
              + " or compile with a lower --release.");
    }
  }

  private static List<Problem> fatal(String message) {
    return List.of(new Problem(true, 0, message));
  }
}
