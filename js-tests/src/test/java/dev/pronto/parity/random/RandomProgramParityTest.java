package dev.pronto.parity.random;

import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;

/** A slice of {@link RandomProgramTest} on every engine. */
class RandomProgramParityTest {
  @ParityTest
  void programsDoExactlyWhatTheModelSays() {
    Checks.forSeeds(0, 60, Checks::matchesTheModel);
  }

  @ParityTest
  void programsLeaveTheSameTraceAsOnTheJvm(Later later) {
    for (int seed = 0; seed < 300; seed++) {
      later.sameAsOnJvm(seed + ": " + Checks.traceInSeededOrder(Program.random(seed), seed));
    }
  }
}
