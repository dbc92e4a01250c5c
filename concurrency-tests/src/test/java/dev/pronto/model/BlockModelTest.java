package dev.pronto.model;

import static dev.pronto.model.Model.explore;
import static dev.pronto.model.Probes.CANCELLED;
import static dev.pronto.model.Probes.abortable;
import static dev.pronto.model.Probes.blockOn;
import static dev.pronto.model.Probes.resultOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.model.Probes.Box;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A thread that parks inside {@code block}, against wakes and interrupts (rule 21). */
class BlockModelTest {
  @Test
  void aWakeIsKeptWhileItsThreadParks() {
    explore(
        model -> {
          var source = new Completer<Integer>();
          model.thread(() -> assertEquals(1, blockOn(source)));
          model.thread(() -> source.succeed(1));
        });
  }

  @Test
  void twoThreadsBlockOnOneValue() {
    explore(
        model -> {
          var calls = new AtomicInteger();
          var shared = Async.yieldNow().map(none -> calls.incrementAndGet());
          model.thread(() -> assertEquals(1, blockOn(shared)));
          model.thread(() -> assertEquals(1, blockOn(shared)));
        });
  }

  @Test
  void anInterruptedThreadGetsTheValueOrLeavesItWithItsProducer() {
    explore(
        model -> {
          var source = abortable(new AtomicInteger());
          var result = new Box<Object>();
          var taken = new Box<Boolean>();
          model.thread(() -> result.value = blockOn(source));
          model.thread(
              () -> {
                model.interrupt();
                taken.value = source.succeed(1);
              });
          model.then(() -> assertEquals(taken.value ? 1 : CANCELLED, result.value));
        });
  }

  @Test
  void anInterruptedThreadHandsSharedWorkToTheScheduler() {
    explore(
        model -> {
          var source = abortable(new AtomicInteger());
          var shared = source.map(value -> value + 1);
          var other = new Box<Running<Integer>>();
          model.thread(() -> assertEquals(CANCELLED, blockOn(shared)));
          model.thread(
              () -> {
                other.value = shared.start();
                model.interrupt();
              });
          model.then(() -> assertTrue(source.succeed(0)));
          model.then(() -> assertEquals(1, resultOf(other.value)));
        });
  }
}
