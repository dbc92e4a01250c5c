package dev.pronto.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;

class ContributingTest {
  // region: contributing-parity
  @ParityTest
  void mapsASettledValue() {
    assertEquals(2, Async.succeed(1).map(x -> x + 1).block());
  }

  @ParityTest
  void mapsAPendingValue(Later later) {
    Async<Integer> two = Async.yieldNow().as(1).map(x -> x + 1);
    later.await(two.tap(x -> Async.run(() -> assertEquals(2, x))));
  }
  // endregion
}
