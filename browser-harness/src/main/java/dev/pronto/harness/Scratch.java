package dev.pronto.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Files under {@code target/harness}, kept so that a JavaScript stack trace can be looked up. */
final class Scratch {
  private Scratch() {}

  static Path directory(String prefix) {
    try {
      Path root = Files.createDirectories(Path.of("target", "harness").toAbsolutePath());
      return Files.createTempDirectory(root, prefix + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path copyResource(String name, Path directory) {
    try (InputStream in = Objects.requireNonNull(Scratch.class.getResourceAsStream(name), name)) {
      return write(directory.resolve(name), new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
