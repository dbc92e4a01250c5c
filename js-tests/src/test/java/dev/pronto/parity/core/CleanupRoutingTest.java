package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.failAfter;
import static dev.pronto.parity.core.World.show;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.List;

/** Who hears of a cleanup failure, and when (rule 19). */
class CleanupRoutingTest {
  private static Async<String> succeedsButCannotClose() {
    return after(1, "a").ensuring(() -> Boom.fail("cannot close"));
  }

  @ParityTest
  void inALiveRunItIsReportedWithoutWaitingForTheEnd() {
    try (var world = new World()) {
      Running<String> run = world.start(() -> succeedsButCannotClose().andThen(after(10, "b")));
      world.advance(1);
      world.assertReported("cannot close");
      world.assertEnds("b at 11", run);
    }
  }

  @ParityTest
  void insideTheFinalizerOfACancelledRunItGoesToTheCanceller() {
    try (var world = new World()) {
      List<Throwable> heard = new ArrayList<>();
      Running<?> run =
          world.start(() -> Async.never().onCancel(CleanupRoutingTest::succeedsButCannotClose));
      run.cancel(heard::add);
      world.assertEnds("cancelled at 1", run);
      assertEquals("[cannot close]", show(heard));
    }
  }

  @ParityTest
  void onASiblingBeyondTheSixteenthItIsKept() {
    try (var world = new World()) {
      List<Async<String>> inputs = new ArrayList<>();
      inputs.add(failAfter(1, "first"));
      for (int i = 0; i < 16; i++) {
        inputs.add(World.<String>failAfter(2, "sibling").uncancelable());
      }
      inputs.add(
          World.<String>failAfter(3, "last")
              .ensuring(() -> Boom.fail("cannot close"))
              .uncancelable());
      String ending = world.finish(world.start(() -> Async.collectAll(inputs)));
      // It takes a place on the failure before any sibling's own, which may be dropped.
      assertEquals("failed: first+[cannot close" + ", sibling".repeat(15) + "]", ending);
    }
  }

  @ParityTest
  void ofSharedWorkItGoesToWhoeverCancelledLast() {
    try (var world = new World()) {
      List<Throwable> heard = new ArrayList<>();
      Async<?> shared = Async.never().onCancel(() -> Boom.fail("cannot close"));
      Running<?> first = world.start(() -> shared);
      Running<?> last = world.start(() -> shared);
      first.cancel();
      world.assertEnds("cancelled at 0", first);
      last.cancel(heard::add);
      world.assertEnds("cancelled at 0", last);
      assertEquals("[cannot close]", show(heard));
    }
  }
}
