package dev.pronto.benchmarks.js;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pronto.benchmarks.Measurement;
import dev.pronto.harness.Engine;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsAnswersTest {
  /** The suite throws if an answer differs from that of plain code. */
  @Test
  void bothSidesOfEveryWorkloadAgreeWithPlainCode() throws IOException {
    assumeTrue(Engine.NODE.isSelected(), "-Dparity leaves Node out");
    List<Measurement> figures = new JsSuite(1, "").inNode();
    long exports =
        Arrays.stream(JsWorkloads.class.getMethods())
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .count();
    assertEquals(
        exports,
        figures.stream()
            .filter(
                figure ->
                    figure.library().equals("pronto")
                        && !figure.workload().matches("TimerGap|.*Polluted"))
            .count());
  }
}
