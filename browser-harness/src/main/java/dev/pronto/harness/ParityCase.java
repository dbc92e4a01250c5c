package dev.pronto.harness;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** A {@link ParityTest} method, and the class that runs it (which may have inherited it). */
record ParityCase(Class<?> testClass, Method method) {
  /** The engines that the test applies to and that are selected. */
  List<Engine> engines() {
    return Arrays.stream(annotation().on()).filter(Engine::isSelected).toList();
  }

  Duration timeout() {
    return Duration.ofSeconds(annotation().timeoutSeconds());
  }

  boolean takesLater() {
    return method.getParameterCount() > 0;
  }

  private ParityTest annotation() {
    return method.getAnnotation(ParityTest.class);
  }
}
