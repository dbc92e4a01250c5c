package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pronto.Async;
import dev.pronto.stream.AsyncStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;

/**
 * The Reactive Streams TCK for an exported publisher. It is written for TestNG, where an optional
 * rule that is not met is a skip. Run from here, a skip is a failure.
 */
class FlowTckTest {
  private static final long SIGNAL_WITHIN_MS = 10_000;
  private static final long SILENCE_FOR_MS = 50;
  private static final long POLL_EVERY_MS = 10;
  private static final long COLLECTED_WITHIN_MS = 500;

  private static final class Verification extends FlowPublisherVerification<Long> {
    Verification() {
      super(
          new TestEnvironment(SIGNAL_WITHIN_MS, SILENCE_FOR_MS, POLL_EVERY_MS),
          COLLECTED_WITHIN_MS);
    }

    @Override
    public Flow.Publisher<Long> createFlowPublisher(long elements) {
      return AsyncStream.<Void, Long>fromIterable(() -> LongStream.range(0, elements).iterator())
          .mapAsync(n -> n % 3 == 1 ? Async.yieldNow().as(n) : Async.succeed(n))
          .toPublisher();
    }

    @Override
    public Flow.Publisher<Long> createFailedFlowPublisher() {
      return AsyncStream.<String, Long>fail("unwilling").toPublisher();
    }
  }

  @TestFactory
  Stream<DynamicTest> theExportedPublisherKeepsEveryRule() {
    List<Method> rules =
        Arrays.stream(Verification.class.getMethods())
            .filter(rule -> rule.isAnnotationPresent(org.testng.annotations.Test.class))
            // The TCK names the rules that it has no check for.
            .filter(rule -> !rule.getName().startsWith("untested_"))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    assertTrue(rules.size() > 30, "the TCK's tests were not found");
    return rules.stream().map(rule -> dynamicTest(rule.getName(), () -> verify(rule)));
  }

  private static void verify(Method rule) throws Throwable {
    Verification verification = new Verification();
    verification.setUp();
    try {
      rule.invoke(verification);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }
}
