package dev.pronto.harness;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/**
 * Follows a JUnit run: notes its tests, so that TeaVM compiles only those, and closes its browsers.
 */
public final class JunitRun implements TestExecutionListener {
  // A stack, because the tests of the harness launch tests of their own.
  private static final Deque<TestPlan> PLANS = new ArrayDeque<>();

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    PLANS.push(plan);
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    PLANS.pop();
    if (PLANS.isEmpty()) {
      Browsers.closeAll();
    }
  }

  static List<ParityCase> javaScriptTests() {
    TestPlan plan = PLANS.element();
    return plan.getRoots().stream()
        .flatMap(root -> plan.getDescendants(root).stream())
        .flatMap(test -> test.getSource().stream())
        .filter(MethodSource.class::isInstance)
        .map(MethodSource.class::cast)
        .filter(source -> source.getJavaMethod().isAnnotationPresent(ParityTest.class))
        .map(source -> new ParityCase(source.getJavaClass(), source.getJavaMethod()))
        .filter(test -> test.engines().stream().anyMatch(engine -> engine != Engine.JVM))
        .distinct()
        .toList();
  }
}
