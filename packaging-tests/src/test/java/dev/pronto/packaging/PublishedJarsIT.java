package dev.pronto.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PublishedJarsIT {
  @ParameterizedTest
  @CsvSource({
    "CORE, dev.pronto",
    "JVM, dev.pronto.jvm",
    "JS, dev.pronto.js",
    "AWAIT, dev.pronto.await"
  })
  void theJarIsANamedModuleAndCarriesTheLicence(Artifact artifact, String name) throws IOException {
    ModuleDescriptor module =
        ModuleFinder.of(artifact.jar("")).findAll().iterator().next().descriptor();
    assertEquals(name, module.name());
    assertFalse(module.isAutomatic(), "it has no module-info.class");
    assertHolds(artifact.jar(""), "META-INF/LICENSE");
  }

  @ParameterizedTest
  @EnumSource
  @DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "-Dquick omits them")
  void sourcesAndJavadocGoWithIt(Artifact artifact) throws IOException {
    assertHolds(artifact.jar("-sources"), ".java");
    assertHolds(artifact.jar("-javadoc"), "package-summary.html");
  }

  private static void assertHolds(Path jar, String suffix) throws IOException {
    try (var zip = new ZipFile(jar.toFile())) {
      assertTrue(
          zip.stream().anyMatch(entry -> entry.getName().endsWith(suffix)),
          jar + " holds no " + suffix);
    }
  }
}
