package dev.pronto.await;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the processor learns for the plugin. Build tools may load the two with different class
 * loaders, so it travels in a system property, which is named after the compiling thread and exists
 * only between {@link #open} and {@link #take}.
 */
final class Settings {
  private static final String KEEP_LOCALS = "-keepLocals";

  /** Output locations by module name, which is empty unless several are compiled at once. */
  private final Map<String, String> values = new HashMap<>();

  private Settings() {}

  static void open() {
    System.setProperty(property(), "");
  }

  static void publishKeepLocals(boolean keepLocals) {
    publish(KEEP_LOCALS, String.valueOf(keepLocals));
  }

  /** Publishes the location of any file directly inside a module's output folder. */
  static void publishOutput(String module, URI file) {
    publish(module, file.toString());
  }

  static Settings take() {
    var settings = new Settings();
    Optional.ofNullable(System.clearProperty(property()))
        .orElse("")
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> settings.values.put(pair[0], pair[1]));
    return settings;
  }

  boolean processorRan() {
    return values.containsKey(KEEP_LOCALS);
  }

  boolean keepLocals() {
    return Boolean.parseBoolean(values.get(KEEP_LOCALS));
  }

  /** The folder for a module's class files, unless they are not written to disk. */
  Optional<Path> outputFolder(String module) {
    return Optional.ofNullable(values.getOrDefault(module, values.get("")))
        .map(URI::create)
        .filter(file -> "file".equals(file.getScheme()))
        .map(file -> Path.of(file).getParent());
  }

  private static void publish(String key, String value) {
    var published = System.getProperty(property());
    if (published != null) {
      System.setProperty(property(), published + key + "=" + value + "\n");
    }
  }

  @SuppressWarnings("deprecation") // Its replacement, threadId(), is not in Java 17.
  private static String property() {
    return "dev.pronto.await.settings." + Thread.currentThread().getId();
  }
}
