package dev.pronto.parity.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Outcome;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The properties of one random program on virtual time, and the search for one that breaks them.
 */
final class Checks {
  private Checks() {}

  /** Checks the programs of the given seeds. A failure names the smallest cut that still fails. */
  static void forSeeds(int first, int count, Consumer<Program> check) {
    for (int seed = first; seed < first + count; seed++) {
      Program program = Program.random(seed);
      if (failureOf(program, check) != null) {
        Program smallest = shrink(program, check);
        Throwable failure = failureOf(smallest, check);
        throw new AssertionError(
            "seed " + seed + ", cut down to " + smallest + ": " + failure, failure);
      }
    }
  }

  private static Program shrink(Program failing, Consumer<Program> check) {
    for (Program smaller : failing.smaller()) {
      if (failureOf(smaller, check) != null) {
        return shrink(smaller, check);
      }
    }
    return failing;
  }

  private static Throwable failureOf(Program program, Consumer<Program> check) {
    try {
      check.accept(program);
      return null;
    } catch (RuntimeException | AssertionError failure) {
      return failure;
    }
  }

  /**
   * Compares the library with {@link Model}: left alone, cancelled before its first step, and
   * cancelled just after each instant at which something happens.
   *
   * @return how many of those runs were compared; the rest have more than one right answer
   */
  static int matchesTheModel(Program original) {
    Program program = original.spacedOut();
    Set<Double> cancels = new TreeSet<>(List.of(0.0, 1.0, Model.NEVER));
    predict(program, Model.NEVER)
        .ifPresent(end -> end.events().forEach(e -> cancels.add(e.time() + 1)));
    int compared = 0;
    for (double cancel : cancels) {
      Optional<Model.End> expected = predict(program, cancel);
      String actual = runUntil(program, cancel);
      if (expected.isPresent()) {
        assertEquals(
            describe(expected.get()), actual, () -> program + " cancelled at " + (long) cancel);
        compared++;
      }
    }
    return compared;
  }

  private static Optional<Model.End> predict(Program program, double cancel) {
    try {
      return Optional.of(Model.run(program, cancel == Model.NEVER ? 2 * Model.NEVER : cancel));
    } catch (Model.Unspecified open) {
      return Optional.empty();
    }
  }

  private static String describe(Model.End end) {
    Stream<String> visible =
        end.events().stream()
            .filter(e -> !e.name().startsWith("."))
            .map(e -> e.name() + "@" + (long) e.time());
    return describe(end.result(), (long) end.time(), visible);
  }

  private static String describe(String result, long time, Stream<String> events) {
    return result + "@" + time + " after " + events.sorted().toList();
  }

  private static String runUntil(Program program, double cancel) {
    try (var clock = new TestScheduler()) {
      var execution = new Execution(Duration::ofNanos, () -> clock.now().toNanos());
      Running<String> run = clock.start(() -> execution.build(program));
      var ended = new AtomicLong();
      run.onSettled(outcome -> ended.set(clock.now().toNanos()));
      if (cancel != Model.NEVER) {
        if (cancel > 0) {
          clock.advance(Duration.ofNanos((long) cancel));
        }
        run.cancel();
      }
      Outcome<String> outcome = clock.run(run::outcome);
      assertCleanEnd(execution, outcome, clock);
      return describe(Results.of(outcome), ended.get(), execution.trace().stream());
    }
  }

  /** Replays a program full of ties and yields, cancelling it at each step of the scheduler. */
  static void endsWellWhereverItIsCancelled(Program program) {
    var replay = new AtomicReference<Pair<Execution, TestScheduler>>();
    TestScheduler.cancelAtEachStep(
        clock -> {
          replay.set(new Pair<>(withTies(clock), clock));
          return replay.get().first().build(program);
        },
        outcome -> {
          assertPossible(program, outcome, true);
          assertCleanEnd(replay.get().first(), outcome, replay.get().second());
        });
  }

  /** Runs a program full of ties in a seeded order, under a deadline, and returns what happened. */
  static String traceInSeededOrder(Program program, int seed) {
    try (var clock = TestScheduler.seeded(seed)) {
      Execution execution = withTies(clock);
      Running<String> run = clock.start(() -> execution.build(program));
      int deadline = seed % 8;
      boolean cancels = deadline < 5;
      if (cancels) {
        Async.sleep(Duration.ofMillis(deadline)).flatMap(v -> run.cancelAndJoin()).start(clock);
      }
      Outcome<String> outcome = clock.run(run::outcome);
      execution.assertSound();
      assertPossible(program, outcome, cancels);
      clock.advance(Duration.ofMillis(deadline));
      assertCleanEnd(execution, outcome, clock);
      return Results.of(outcome)
          + " after "
          + execution.trace()
          + " reporting "
          + clock.reported().size();
    }
  }

  static void assertPossible(Program program, Outcome<?> outcome, boolean cancelled) {
    String result = Results.of(outcome);
    assertTrue(
        result.equals(Results.STOPPED) ? cancelled : Possible.allows(program, result),
        () -> result + " is not a result of " + program);
  }

  static Execution withTies(TestScheduler clock) {
    return new Execution(delay -> Duration.ofMillis(delay % 3), () -> clock.now().toMillis());
  }

  /** Closing the scheduler afterwards checks that nothing is left running or armed. */
  private static void assertCleanEnd(Execution execution, Outcome<?> outcome, TestScheduler clock) {
    execution.assertSound();
    clock.runUntilIdle();
    execution.assertNoCleanupFailureVanished(outcome, clock.reported());
  }
}
