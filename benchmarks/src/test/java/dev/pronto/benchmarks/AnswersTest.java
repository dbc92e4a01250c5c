package dev.pronto.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark that gets the wrong answer has not done the work. */
class AnswersTest {
  @TestFactory
  Stream<DynamicTest> everyBenchmarkAgreesWithPlainCode() {
    return Stream.of(
            Ready10.class,
            Await10.class,
            Await10Suspended.class,
            Pending1.class,
            Pending10.class,
            Loop1000.class,
            Collect1000.class,
            CollectShuffled.class,
            Timeout.class,
            Spawn1000.class)
        .flatMap(
            type ->
                annotated(type, Benchmark.class).stream()
                    .map(
                        method ->
                            dynamicTest(
                                type.getSimpleName() + "." + method.getName(),
                                () -> check(type, method))));
  }

  private static void check(Class<? extends Workload> type, Method benchmark) throws Exception {
    Workload workload = type.getConstructor().newInstance();
    if (workload instanceof CollectShuffled shuffled) {
      shuffled.size = 5000;
    }
    if (workload instanceof Await10Suspended suspended) {
      suspended.suspendEverySiteOf(Library.timedBy("." + benchmark.getName()));
    } else {
      for (Method setup : annotated(type, Setup.class)) {
        setup.invoke(workload);
      }
    }
    try {
      assertEquals(workload.plain(), benchmark.invoke(workload), benchmark.toString());
    } finally {
      for (Method tearDown : annotated(type, TearDown.class)) {
        tearDown.invoke(workload);
      }
    }
  }

  private static List<Method> annotated(
      Class<?> type, Class<? extends java.lang.annotation.Annotation> annotation) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.isAnnotationPresent(annotation))
        .toList();
  }
}
