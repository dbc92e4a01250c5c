package dev.pronto.parity.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import dev.pronto.testing.TestScheduler;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Random programs over all the operators, with sharing, failures and cancellation at every point.
 * The system properties {@code pronto.programs} and {@code pronto.seed} set how many each test
 * draws and the first seed.
 */
class RandomProgramTest {
  private static final int PROGRAMS = Integer.getInteger("pronto.programs", 1_000);
  private static final int FIRST_SEED = Integer.getInteger("pronto.seed", 0);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @Test
  void doExactlyWhatTheModelSays() {
    var compared = new AtomicLong();
    Checks.forSeeds(
        FIRST_SEED, PROGRAMS, program -> compared.addAndGet(Checks.matchesTheModel(program)));
    assertTrue(compared.get() > 4L * PROGRAMS, "the model predicted only " + compared + " runs");
  }

  @Test
  void endWellAtWhicheverStepTheyAreCancelled() {
    Checks.forSeeds(FIRST_SEED, PROGRAMS, Checks::endsWellWhereverItIsCancelled);
  }

  @Test
  void endWellInAnyOrderOfTasks() {
    Checks.forSeeds(
        FIRST_SEED,
        PROGRAMS,
        program -> IntStream.range(0, 8).forEach(seed -> Checks.traceInSeededOrder(program, seed)));
  }

  /** Rule 19: every handle in a program is read by it, or owned by an operator. */
  @Test
  void leaveNoFailureForTheGarbageCollectorToReport() {
    Checks.forSeeds(
        FIRST_SEED,
        PROGRAMS,
        program -> IntStream.of(0, 1, 2, 1_000).forEach(limit -> runAndCollect(program, limit)));
  }

  private static void runAndCollect(Program program, int limitMillis) {
    try (var clock = new TestScheduler()) {
      List<Runnable> whenCollected = new ArrayList<>();
      Scheduler watching = noting(whenCollected, clock);
      Async<String> work = Async.defer(() -> Checks.withTies(clock).build(program));
      clock.run(work.timeout(Duration.ofMillis(limitMillis)).start(watching)::outcome);
      clock.runUntilIdle();
      List<Throwable> before = clock.reported();
      whenCollected.forEach(Runnable::run);
      assertEquals(before, clock.reported(), "with a limit of " + limitMillis);
    }
  }

  /** The clock, but keeping each action that is to run once an object has been collected. */
  private static Scheduler noting(List<Runnable> whenCollected, TestScheduler clock) {
    InvocationHandler handler =
        (proxy, method, args) ->
            switch (method.getName()) {
              case "onCollected" -> whenCollected.add((Runnable) args[2]);
              case "withCallerContext" -> proxy;
              default -> method.invoke(clock, args);
            };
    return (Scheduler)
        Proxy.newProxyInstance(
            Scheduler.class.getClassLoader(), new Class<?>[] {Scheduler.class}, handler);
  }

  @Test
  void endWellOnRealThreads() {
    forEachOnAPool(RandomProgramTest::runShared);
  }

  /** Rule 20. */
  @Test
  void endWellWhenTheirExecutorBeginsToReject() {
    forEachOnAPool(RandomProgramTest::runUntilRejected);
  }

  /** A failure on threads may not repeat, so it is not cut down. */
  private static void forEachOnAPool(ObjIntConsumer<Executor> check) {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try {
      for (int seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
        try {
          check.accept(pool, seed);
        } catch (RuntimeException | AssertionError failure) {
          throw new AssertionError("seed " + seed + ": " + Program.random(seed), failure);
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static Execution withShortWaits() {
    return new Execution(delay -> Duration.ofNanos(delay % 3 * 40_000L), () -> 0);
  }

  private static void runUntilRejected(Executor pool, int seed) {
    var tasksLeft = new AtomicInteger(new Dice(seed).roll(6));
    Executor failing =
        task -> {
          if (tasksLeft.getAndDecrement() <= 0) {
            throw new RejectedExecutionException();
          }
          pool.execute(task);
        };
    Scheduler scheduler = JvmScheduler.builder().executor(failing).reporter(failure -> {}).build();
    Execution execution = withShortWaits();
    Running<String> run = Async.defer(() -> execution.build(Program.random(seed))).start(scheduler);
    assertNotEquals(Results.STOPPED, Results.of(run.outcome().timeout(PATIENCE).block()));
    execution.assertSound();
  }

  /** Two runs share the program's value, while this thread cancels none, one or both of them. */
  private static void runShared(Executor pool, int seed) {
    Program program = Program.random(seed);
    var dice = new Dice(seed);
    List<Throwable> reported = new CopyOnWriteArrayList<>();
    Scheduler scheduler = JvmScheduler.builder().executor(pool).reporter(reported::add).build();
    Execution execution = withShortWaits();
    Async<String> shared = Async.defer(() -> execution.build(program));
    List<Running<String>> runs =
        List.of(shared.start(scheduler), shared.map(v -> v).start(scheduler));
    int cancels = dice.roll(3);
    for (int i = 0; i < cancels; i++) {
      long until = System.nanoTime() + dice.roll(200_000);
      while (System.nanoTime() < until) {
        Thread.onSpinWait();
      }
      runs.get(i).cancel();
    }
    List<Outcome<String>> outcomes = Tasks.joinAll(runs).timeout(PATIENCE).block();
    execution.assertSound();
    for (int i = 0; i < outcomes.size(); i++) {
      // The second run may arrive after the first has left.
      if (cancels == 0 || !Results.of(outcomes.get(i)).equals(Results.CANCELLATION)) {
        Checks.assertPossible(program, outcomes.get(i), cancels > i);
      }
    }
    if (cancels == 0) {
      assertEquals(Results.of(outcomes.get(0)), Results.of(outcomes.get(1)));
    }
    reported.forEach(e -> assertFalse(Results.of(e).startsWith("!unexpected"), e::toString));
  }
}
