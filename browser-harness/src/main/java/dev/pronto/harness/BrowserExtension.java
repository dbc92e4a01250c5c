package dev.pronto.harness;

import com.microsoft.playwright.Page;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Turns a {@link BrowserTest} into one JUnit test for each browser. */
final class BrowserExtension implements TestTemplateInvocationContextProvider, ExecutionCondition {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return browsers().findAny().isEmpty()
        ? ConditionEvaluationResult.disabled("-Dparity selects no browser")
        : ConditionEvaluationResult.enabled("a browser is selected");
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return browsers().map(Run::new);
  }

  private static Stream<Engine> browsers() {
    return Stream.of(Engine.CHROMIUM, Engine.FIREFOX).filter(Engine::isSelected);
  }

  private static final class Run
      implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
    private final Engine engine;
    private final List<Page> pages = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();

    Run(Engine engine) {
      this.engine = engine;
    }

    @Override
    public String getDisplayName(int invocationIndex) {
      return "[" + engine.label() + "]";
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Page.class;
    }

    @Override
    public Page resolveParameter(ParameterContext parameter, ExtensionContext context) {
      Page page = Browsers.newPage(engine);
      page.onPageError(errors::add);
      pages.add(page);
      return page;
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> invocation,
        ReflectiveInvocationContext<Method> method,
        ExtensionContext context) {
      try {
        invocation.proceed();
        // Playwright delivers events only during a call.
        pages.forEach(page -> page.evaluate("new Promise(resolve => setTimeout(resolve))"));
      } catch (Throwable failure) {
        throw new AssertionError(describe(failure.toString()), failure);
      } finally {
        pages.forEach(page -> page.context().close());
      }
      if (!errors.isEmpty()) {
        throw new AssertionError(describe("The page had errors"));
      }
    }

    private String describe(String failure) {
      return getDisplayName(0) + " " + failure + "\n" + String.join("\n", errors);
    }
  }
}
