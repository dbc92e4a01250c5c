package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.after;
import static dev.pronto.parity.core.World.forEach;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A cancel that meets work in which another consumer or a producer has a stake (rules 11 to 15).
 */
class SharedCancellationTest {
  @ParityTest
  void aHookRunsWhenTheLastLeavesThoughTheFirstLeftEarlier() {
    try (var world = new World()) {
      var source = new Completer<String>();
      source.whenCancelled(() -> world.log("aborted").block());
      Async<String> shared = source.map(v -> v);
      Running<String> first = world.start(() -> shared.onCancel(() -> world.logAfter(5, "left")));
      Running<String> second = world.start(() -> shared);
      first.cancel();
      world.assertEnds("cancelled at 5", first);
      second.cancel();
      world.assertEnds("cancelled at 5", second);
      world.assertLog("left at 5", "aborted at 5");
    }
  }

  @ParityTest
  void eachStepOfAChainLivesWhileItOrALaterOneHasAConsumer() {
    int length = 12;
    forEach(
        IntStream.range(0, 200).boxed().toList(),
        (world, seed) -> {
          var random = new Random(seed);
          List<Async<Void>> steps = new ArrayList<>();
          Running.State[] states = new Running.State[length];
          Async<Void> last = Async.done();
          for (int i = 0; i < length; i++) {
            int step = i;
            last =
                last.flatMap(v -> Async.sleep(World.ms(1)))
                    .tap(v -> Async.run(() -> states[step] = Running.State.SUCCEEDED))
                    .onCancel(() -> Async.run(() -> states[step] = Running.State.CANCELLED));
            steps.add(last);
          }
          var consumers = new TreeMap<Integer, Running<Void>>();
          consumers.put(length - 1, world.start(() -> steps.get(length - 1)));
          int done = 0;
          while (!consumers.isEmpty()) {
            int step = done + random.nextInt(consumers.lastKey() + 1 - done);
            int move = random.nextInt(8);
            if (move == 0) {
              world.advance(1);
              consumers.remove(done++);
            } else if (move < 3) {
              consumers
                  .remove(move == 1 ? consumers.lastKey() : consumers.ceilingKey(step))
                  .cancel();
            } else if (!consumers.containsKey(step)) {
              consumers.put(step, world.start(() -> steps.get(step)));
            }
            world.advance(0);
            for (int i = 0; i < length; i++) {
              Running.State unfinished =
                  consumers.ceilingKey(i) == null ? Running.State.CANCELLED : null;
              assertEquals(i < done ? Running.State.SUCCEEDED : unfinished, states[i], "step " + i);
            }
          }
        });
  }

  @ParityTest
  void itRecoversFromACancelledInputJustAsItsDriverLeaves() {
    try (var world = new World()) {
      Running<String> input = world.start(Async::never);
      Async<String> shared = input.catchAll(cancelled -> after(5, "recovered"));
      Running<String> first = world.start(() -> shared);
      Running<String> second = world.start(() -> shared);
      input.cancel();
      first.cancel();
      world.assertEnds("cancelled at 0", first);
      world.assertEnds("recovered at 5", second);
    }
  }

  @ParityTest
  void aConsumerThatComesBeforeTheCancelTakesEffectKeepsItAlive() {
    try (var world = new World()) {
      Async<String> shared = after(10, "").uncancelable().flatMap(v -> world.job("job", 10));
      Running<String> first = world.start(() -> shared);
      first.cancel();
      world.advance(5);
      Running<String> second = world.start(() -> shared);
      world.assertEnds("cancelled at 10", first);
      world.assertEnds("job at 20", second);
      world.assertLog();
    }
  }

  @ParityTest
  void aConsumerThatComesDuringTheCleanupDoesNotSpareTheFirstItsWait() {
    try (var world = new World()) {
      Async<String> shared = world.job("job", 100).onCancel(() -> world.logAfter(5, "outer"));
      Running<String> first = world.start(() -> shared);
      first.cancel();
      world.advance(2);
      Running<String> second = world.start(() -> shared);
      world.assertEnds("cancelled at 10", first);
      world.assertEnds("failed: cancellation at 10", second);
      world.assertLog("job stopped at 5", "outer at 10");
    }
  }

  @ParityTest
  void startIsAConsumerAtOnceThroughSteps() {
    try (var world = new World()) {
      Async<String> shared = world.job("job", 10);
      Running<String> first = world.start(() -> shared);
      first.cancel();
      Running<String> second = shared.map(v -> v + "!").start(world.clock);
      world.assertEnds("job! at 10", second);
      assertEquals(Running.State.CANCELLED, first.state());
    }
  }

  /** A limit that the manual states. */
  @ParityTest
  void startReachesTheOperandsOfAZipOnlyOnItsFirstTurn() {
    try (var world = new World()) {
      Async<String> shared = world.job("job", 10);
      world.start(() -> shared).cancel();
      Running<List<String>> second = Async.collectAll(List.of(shared)).start(world.clock);
      world.assertEnds("failed: cancellation at 5", second);
      world.assertLog("job stopped at 5");
    }
  }

  @ParityTest
  void hooksRunInOrderAndOneRequestLeavesTheLastWordToTheProducer() {
    try (var world = new World()) {
      var source = new Completer<String>();
      source.whenCancelRequested(() -> world.log("asked").block());
      source.whenCancelled(() -> world.log("aborted").block());
      Running<String> run = world.start(() -> source);
      run.cancel();
      world.assertPending(run);
      world.assertLog("asked at 0", "aborted at 0");
      source.succeed("late");
      world.assertEnds("late at 0", run);
    }
  }

  @ParityTest
  void aChildThatAwaitsACancelledHandleFailsALiveScope() {
    try (var world = new World()) {
      world.assertRuns(
          "failed: cancellation at 15",
          () ->
              Async.scoped(
                  scope -> {
                    scope.fork(() -> world.cancelledAfter(10));
                    return world.job("body", 100);
                  }));
      world.assertLog("body stopped at 15");
    }
  }

  @ParityTest
  void aChildThatInsistsOnACancelledSiblingDoesNotFailACancelledScope() {
    try (var world = new World()) {
      world.assertCancelledAfter(
          10,
          "cancelled at 10",
          () ->
              Async.scoped(
                  scope -> {
                    Running<Object> sibling = scope.fork(Async::never);
                    scope.fork(sibling::uncancelable);
                    return Async.done();
                  }));
    }
  }

  @ParityTest
  void aTurnThatALoopHasLeftBehindStillGivesTheLoopsResult() {
    try (var world = new World()) {
      Async<String> turn = after(1, "").flatMap(none -> after(10, "end"));
      world.start(() -> after(1, "").flatMap(none -> turn));
      world.advance(5);
      world.assertRuns("end at 12", () -> turn);
    }
  }
}
