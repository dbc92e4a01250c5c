package dev.pronto.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.explorer.Explorer;
import dev.pronto.explorer.Program;
import dev.pronto.model.Probes.Box;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The explorer finds faults that are known to be there. It watches this package, not its own. */
class ExplorerTest {
  @Test
  void visitsEveryOrderWithinItsBound() {
    assertEquals(Set.of("0011", "1100"), ordersOfTwoStepsEach(0));
    assertEquals(Set.of("0011", "1100", "0110", "1001"), ordersOfTwoStepsEach(1));
    assertEquals(Set.of("0011", "1100", "0110", "1001", "0101", "1010"), ordersOfTwoStepsEach(2));
  }

  private static Set<String> ordersOfTwoStepsEach(int preemptions) {
    Set<String> orders = new HashSet<>();
    Explorer.explore(
        () -> {
          var next = new AtomicInteger();
          var order = new char[4];
          return new TwoThreads(
              thread -> {
                order[next.getAndIncrement()] = (char) ('0' + thread);
                order[next.getAndIncrement()] = (char) ('0' + thread);
              },
              () -> orders.add(new String(order)));
        },
        preemptions);
    return orders;
  }

  @Test
  void findsALostUpdate() {
    assertFinds(
        "expected: <2> but was: <1>",
        () -> {
          var count = new AtomicInteger();
          return new TwoThreads(
              thread -> count.set(count.get() + 1), () -> assertEquals(2, count.get()));
        });
  }

  @Test
  void findsAWriteThatComesAfterItsRelease() {
    assertFinds(
        "Data race",
        () -> {
          var ready = new AtomicBoolean();
          var note = new Box<Integer>();
          return new TwoThreads(
              thread -> {
                if (thread == 0) {
                  ready.set(true);
                  note.value = 1;
                } else if (ready.get()) {
                  note.value = 2;
                }
              },
              () -> {});
        });
  }

  @Test
  void findsAThreadThatIsNeverUnparked() {
    assertFinds("Deadlock", () -> new TwoThreads(thread -> LockSupport.park(this), () -> {}));
  }

  @Test
  void findsASpinThatNeverEnds() {
    assertFinds(
        "Livelock",
        () -> {
          var ready = new AtomicBoolean();
          return new TwoThreads(
              thread -> {
                while (thread == 0 && !ready.get()) {
                  Thread.onSpinWait();
                }
              },
              () -> {});
        });
  }

  private static void assertFinds(String fault, Supplier<Program> programs) {
    var found = assertThrows(AssertionError.class, () -> Explorer.explore(programs, 1));
    assertTrue(found.getMessage().contains(fault), found::getMessage);
  }

  private record TwoThreads(IntConsumer thread, Runnable check) implements Program {
    @Override
    public int setUp() {
      return 2;
    }

    @Override
    public void runThread(int index) {
      thread.accept(index);
    }

    @Override
    public void finish() {
      check.run();
    }
  }
}
