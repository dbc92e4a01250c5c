package dev.pronto.parity;

import static dev.pronto.parity.StreamFixtures.after;
import static dev.pronto.parity.StreamFixtures.failAfter;
import static dev.pronto.parity.StreamFixtures.failureOf;
import static dev.pronto.parity.StreamFixtures.inEveryOrder;
import static dev.pronto.parity.StreamFixtures.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A selector loses no cleanup failure (rule 19) and no value (rule 17). */
class SelectorCleanupTest {
  private static <A> AsyncSelector<A> selector(TestScheduler scheduler, Async<A> input) {
    return scheduler.run(() -> Async.succeed(Async.selector(List.of(input))));
  }

  private static Async<String> failsTwice(Async<?> cleanup) {
    return Async.<String>fail(new IOException("own")).ensuring(() -> cleanup);
  }

  @ParityTest
  void shutdownFailsWithTheFailedCleanupOfASlotThatHadFailed() {
    inEveryOrder(
        scheduler -> {
          // The cleanup fails at once, before the shutdown, and after it.
          for (long at : new long[] {0, 5, 20}) {
            var cleanup = new IOException("cleanup");
            var selector =
                selector(
                    scheduler, failsTwice(at == 0 ? Async.fail(cleanup) : failAfter(at, cleanup)));
            scheduler.advance(ms(10));
            assertSame(cleanup, failureOf(scheduler, selector.shutdown()));
          }
        });
  }

  @ParityTest
  void theFailedCleanupOfASelectedFailureThatIsDroppedIsReported() {
    try (var scheduler = new TestScheduler()) {
      var cleanup = new IOException("cleanup");
      var selector = selector(scheduler, failsTwice(failAfter(1, cleanup)));
      List<Async<?>> rivals = List.of(selector.select(), after(5, "other"));
      assertEquals("other", scheduler.run(() -> Async.firstSuccessOf(rivals)));
      assertEquals(List.of(cleanup), scheduler.reported());
    }
  }

  @ParityTest
  void underTiesAndCancelsEachValueIsSelectedOnceOrStaysInItsSlot() {
    var random = new Random(10);
    inEveryOrder(
        scheduler -> {
          var inputs = new ArrayList<Async<Integer>>();
          var values = new ArrayList<Integer>();
          for (int i = 0; i < 12; i++) {
            inputs.add(after(random.nextInt(8), i));
            values.add(i);
          }
          var selector = scheduler.run(() -> Async.succeed(Async.selector(inputs)));
          var taken = new ArrayList<Integer>();
          for (int i = 0; i < 16; i++) {
            Async<Integer> select = selector.select().map(selected -> selected.value());
            Async<Integer> giveUp = after(random.nextInt(3), -1);
            Async<Integer> bounded =
                switch (random.nextInt(3)) {
                  case 0 -> select.timeout(ms(random.nextInt(3)));
                  case 1 -> Async.firstOf(List.of(giveUp, select));
                  default -> Async.firstOf(List.of(select, giveUp));
                };
            var handle =
                scheduler.start(
                    () ->
                        after(random.nextInt(8), null)
                            .andThen(bounded)
                            .map(value -> value >= 0 && taken.add(value))
                            .either());
            scheduler.start(
                () -> after(random.nextInt(12), null).tap(t -> Async.run(handle::cancel)));
          }
          scheduler.advance(ms(12));
          for (var left = selector.trySelect(); left != null; left = selector.trySelect()) {
            taken.add(left.value());
          }
          Collections.sort(taken);
          assertEquals(values, taken);
        });
  }

  @ParityTest
  void shutdownSuppressesTheLaterOfSeveralFailedCleanups() {
    try (var scheduler = new TestScheduler()) {
      var first = new IOException("first");
      var second = new IOException("second");
      List<Async<Object>> inputs =
          List.of(
              Async.never().ensuring(() -> failAfter(2, second)),
              Async.never().ensuring(() -> failAfter(1, first)));
      var selector = scheduler.run(() -> Async.succeed(Async.selector(inputs)));
      assertSame(first, failureOf(scheduler, selector.shutdown()));
      assertEquals(List.of(second), List.of(first.getSuppressed()));
    }
  }
}
