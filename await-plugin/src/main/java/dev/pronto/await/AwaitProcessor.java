package dev.pronto.await;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * Tells {@link AwaitPlugin} where class files go, which javac reveals only to processors. It claims
 * no annotations and generates nothing. The work is left to the plugin because build tools wrap a
 * processor's environment, and javac's tree API refuses a wrapped one.
 */
public final class AwaitProcessor extends AbstractProcessor {
  private static final String KEEP_LOCALS = "pronto.keepLocals";

  /** Called by the compiler. */
  public AwaitProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(KEEP_LOCALS);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    var options = environment.getOptions();
    Settings.publishKeepLocals(
        options.containsKey(KEEP_LOCALS) && !"false".equals(options.get(KEEP_LOCALS)));
    outputOf("")
        .ifPresentOrElse(
            output -> Settings.publishOutput("", output),
            () -> {
              // A compilation of several modules has a folder for each.
              for (var module : environment.getElementUtils().getAllModuleElements()) {
                var name = module.getQualifiedName().toString();
                outputOf(name + "/").ifPresent(output -> Settings.publishOutput(name, output));
              }
            });
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return false;
  }

  private Optional<URI> outputOf(String modulePrefix) {
    try {
      var filer = processingEnv.getFiler();
      return Optional.of(
          filer.getResource(StandardLocation.CLASS_OUTPUT, modulePrefix, "pronto-await").toUri());
    } catch (IOException | IllegalArgumentException | UnsupportedOperationException e) {
      return Optional.empty(); // The plugin reports this, at the blocks it cannot rewrite.
    }
  }
}
