package dev.pronto.harness;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** Turns a {@link ParityTest} into one JUnit test for each engine and mode. */
final class ParityExtension implements TestTemplateInvocationContextProvider, ExecutionCondition {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return caseOf(context).engines().isEmpty()
        ? ConditionEvaluationResult.disabled("-Dparity selects none of this test's engines")
        : ConditionEvaluationResult.enabled("an engine is selected");
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    ParityCase test = caseOf(context);
    rejectLifeCycleMethods(test.testClass());
    return test.engines().stream()
        .flatMap(
            engine ->
                (engine == Engine.JVM ? Stream.of(Mode.DEFAULT) : Selection.modes().stream())
                    .map(mode -> new Run(test, engine, mode)));
  }

  private static ParityCase caseOf(ExtensionContext context) {
    return new ParityCase(context.getRequiredTestClass(), context.getRequiredTestMethod());
  }

  private static void rejectLifeCycleMethods(Class<?> type) {
    for (var annotation : List.of(BeforeEach.class, AfterEach.class)) {
      if (!AnnotationSupport.findAnnotatedMethods(type, annotation, HierarchyTraversalMode.TOP_DOWN)
          .isEmpty()) {
        throw new ExtensionConfigurationException(
            "@"
                + annotation.getSimpleName()
                + " would not run in JavaScript. Use field initialisers or try-with-resources.");
      }
    }
  }

  /** One test on one engine in one mode. */
  private static final class Run
      implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
    private final ParityCase test;
    private final Engine engine;
    private final Mode mode;
    private final Later later = new Later();

    Run(ParityCase test, Engine engine, Mode mode) {
      this.test = test;
      this.engine = engine;
      this.mode = mode;
    }

    @Override
    public String getDisplayName(int invocationIndex) {
      return label();
    }

    private String label() {
      return "[" + engine.label() + (mode == Mode.STRICT ? " strict]" : "]");
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Later.class;
    }

    @Override
    public Later resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return later;
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> invocation,
        ReflectiveInvocationContext<Method> method,
        ExtensionContext context) {
      if (engine == Engine.JVM) {
        runOnJvm(invocation);
        return;
      }
      String verdict = Suite.of(context).run(test, engine, mode);
      if (!verdict.startsWith(JsHost.PASS)) {
        var failure = new AssertionError(label() + " " + verdict);
        failure.setStackTrace(
            new StackTraceElement[0]); // The frames that matter are in the verdict.
        throw failure;
      }
      String trace = verdict.substring(JsHost.PASS.length());
      if (trace.isEmpty()) {
        invocation.skip();
      } else {
        runOnJvm(invocation);
        assertIterableEquals(
            later.trace().lines().toList(),
            trace.lines().toList(),
            label() + " The trace differs from the JVM's");
      }
    }

    private void runOnJvm(Invocation<Void> invocation) {
      try {
        assertTimeoutPreemptively(
            test.timeout(),
            () -> {
              invocation.proceed();
              if (test.takesLater()) {
                awaitLater();
              }
            },
            JsHost.hung(test.timeout()));
      } catch (Throwable failure) {
        throw new AssertionError(label() + " " + failure, failure);
      }
    }

    private void awaitLater() throws Throwable {
      var verdict = new CompletableFuture<Optional<Throwable>>();
      later.start(failure -> verdict.complete(Optional.ofNullable(failure)));
      Optional<Throwable> failure = verdict.get();
      if (failure.isPresent()) {
        throw failure.get();
      }
    }
  }
}
