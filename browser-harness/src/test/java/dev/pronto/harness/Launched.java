package dev.pronto.harness;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs sample tests, most of which are meant to fail. */
final class Launched {
  private Launched() {}

  /** Maps "method [engine]" to "PASS" or the failure's message. */
  static Map<String, String> verdictsOf(Class<?> samples) {
    var verdicts = new LinkedHashMap<String, String>();
    var listener =
        new TestExecutionListener() {
          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (test.getSource().orElse(null) instanceof MethodSource source
                && (test.isTest() || result.getThrowable().isPresent())) {
              verdicts.put(
                  source.getMethodName() + (test.isTest() ? " " + test.getDisplayName() : ""),
                  result.getThrowable().map(Throwable::getMessage).orElse("PASS"));
            }
          }
        };
    var request = LauncherDiscoveryRequestBuilder.request().selectors(selectClass(samples)).build();
    LauncherFactory.create().execute(request, listener);
    return verdicts;
  }

  /** Like {@link #verdictsOf(Class)}, with a system property set meanwhile. */
  static Map<String, String> verdictsOf(Class<?> samples, String property, String value) {
    String before = System.setProperty(property, value);
    try {
      return verdictsOf(samples);
    } finally {
      if (before == null) {
        System.clearProperty(property);
      } else {
        System.setProperty(property, before);
      }
    }
  }
}
