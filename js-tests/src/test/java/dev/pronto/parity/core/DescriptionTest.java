package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import java.util.Collections;
import java.util.List;

/** What a value prints, which is also what a stuck test says of it. */
class DescriptionTest {
  @ParityTest
  void aCompleterPrintsItsResult() {
    var source = new Completer<String>();
    assertEquals("Completer(pending)", source.toString());
    source.fail(new Boom("boom"));
    assertTrue(source.toString().startsWith("Completer(failed: "), source.toString());
  }

  @ParityTest
  void aValuePrintsItsResultButNotANestedOne() {
    assertEquals("Async(1)", Async.succeed(1).toString());
    assertEquals("Async(null)", Async.done().toString());
    assertEquals("Async(an Async)", Async.succeed(Async.done()).toString());
    assertEquals("Async(pending)", Async.never().toString());
  }

  @ParityTest
  void aTimeoutSaysItsLimit() {
    try (var world = new World()) {
      TimedOutException late =
          assertThrows(
              TimedOutException.class,
              () -> world.clock.run(() -> Async.never().timeout(ms(1500))));
      assertEquals(ms(1500), late.limit());
      assertEquals("Timed out after 1500 ms", late.getMessage());
    }
  }

  @ParityTest
  void aRunPrintsWhatItWaitsOn() {
    assertWaitsOn("the operand of a timeout (a Completer)", new Completer<>().timeout(ms(10)));
    assertWaitsOn(
        "the operands of a race (a Completer; a sleep)",
        Async.<Object>firstOf(List.of(new Completer<>(), Async.sleep(ms(10)))));
    assertWaitsOn(
        "the operands of a zip (a Completer; a Completer; a Completer; ...)",
        Async.collectAll(Collections.nCopies(5, new Completer<String>())));
    assertWaitsOn("the body of a scope (Async.never())", Async.scoped(scope -> Async.never()));
    assertWaitsOn(
        "the children of a scope", Async.scoped(scope -> Async.succeed(scope.fork(Async::never))));
  }

  private static void assertWaitsOn(String expected, Async<?> work) {
    try (var world = new World()) {
      Running<?> run = world.start(() -> work);
      assertEquals("Running(waiting on " + expected + ")", run.toString());
      run.cancel();
      world.finish(run);
      assertEquals("Running(cancelled)", run.toString());
    }
  }
}
