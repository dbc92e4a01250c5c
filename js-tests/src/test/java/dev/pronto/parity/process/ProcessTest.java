package dev.pronto.parity.process;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.harness.Engine;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What only a whole process can show: that nothing is retained, and that it exits. */
class ProcessTest {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private static final int ROOMY_MEGABYTES = 64;

  /** Each leaves about 10 MB beyond what the process needs to start. */
  private static final int TIGHT_JVM_MEGABYTES = 12;

  private static final int TIGHT_NODE_MEGABYTES = 20;

  /** A waiter, timer or step left behind at each of so many turns would fill a tight heap. */
  private static final int ENOUGH_TURNS = 200_000;

  private record Loop(String program, int turnsOnJvm) {}

  private static final List<Loop> LOOPS =
      List.of(
          new Loop("flatMap loop", 10_000_000),
          new Loop("catchAll loop", 1_000_000),
          new Loop("await loop", 1_000_000),
          new Loop("iterate", 1_000_000),
          new Loop("Each", 1_000_000),
          new Loop("retry", 1_000_000),
          new Loop("races", 2_000_000),
          new Loop("timeouts", 2_000_000),
          new Loop("selector rounds", 1_000_000),
          new Loop("forks", ENOUGH_TURNS));

  /** Rules 4, 9, 10, 11 and 15. */
  @TestFactory
  Stream<DynamicTest> longLoopsRetainNothing() {
    return Launcher.engines()
        .flatMap(engine -> LOOPS.stream().map(loop -> inATightHeap(engine, loop)));
  }

  private static DynamicTest inATightHeap(Engine engine, Loop loop) {
    return engine == Engine.JVM
        ? prints(engine, loop.program(), loop.turnsOnJvm(), TIGHT_JVM_MEGABYTES)
        : prints(engine, loop.program(), ENOUGH_TURNS, TIGHT_NODE_MEGABYTES);
  }

  /** Rules 9, 19 and 23: a timer left set would keep Node alive for an hour. */
  @TestFactory
  Stream<DynamicTest> aFinishedProgramReportsNothingAndExitsByItself() {
    return Launcher.engines()
        .flatMap(
            engine ->
                Stream.of("yield once", "observe late", "end early")
                    .map(name -> prints(engine, name, 10_000, ROOMY_MEGABYTES)));
  }

  /** Rule 19. */
  @TestFactory
  Stream<DynamicTest> everyFailedHandleThatIsDroppedIsCollectedAndReported() {
    return Launcher.engines()
        .map(engine -> prints(engine, "drop failed handles", 100, ROOMY_MEGABYTES));
  }

  /** Rule 22: a sleep of hours ends at once only on the virtual clock that was installed. */
  @TestFactory
  Stream<DynamicTest> aDefaultSchedulerIsInstalledOnce() {
    return Launcher.engines().map(engine -> prints(engine, "install", 8, ROOMY_MEGABYTES));
  }

  /** Rule 22. */
  @Test
  void unfinishedWorkDoesNotKeepAJvmAlive() {
    assertEquals("1", Launcher.run(Engine.JVM, ROOMY_MEGABYTES, "leave work", 1, LIMIT));
  }

  /** Rules 3 and 4. */
  @Test
  void aStackOverflowInsideTheLibraryFailsItsRunAndNoLaterOne() {
    assertEquals("5", Launcher.run(Engine.JVM, ROOMY_MEGABYTES, "overflow", 5, LIMIT));
  }

  private static DynamicTest prints(Engine engine, String program, int size, int heapMegabytes) {
    String name = program + " on " + engine.label();
    return DynamicTest.dynamicTest(
        name,
        () ->
            assertEquals(
                String.valueOf(size),
                Launcher.run(engine, heapMegabytes, program, size, LIMIT),
                name));
  }
}
