package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.ms;
import static dev.pronto.jvm.Waits.until;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Outcome;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.spi.Scheduler;
import dev.pronto.stream.AsyncStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rule 20: a wake runs an application's executor and context hooks, and any of them may throw. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrokenSchedulerTest {
  private final Error fault = new OutOfMemoryError("unable to create native thread");
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final List<Throwable> reported = new CopyOnWriteArrayList<>();

  /** Runs its first task on the caller, and throws at every later one. */
  private Scheduler breakingAfterOneTask() {
    var used = new AtomicBoolean();
    Executor executor =
        task -> {
          if (used.getAndSet(true)) {
            throw fault;
          }
          task.run();
        };
    return JvmScheduler.on(executor);
  }

  private Async<Object> thenWaitsForEver(Async<?> first) {
    return Async.defer(() -> first)
        .andThen(Async.never())
        .ensuring(() -> Async.sleep(ms(1)).map(v -> log.add("cleaned")));
  }

  private void assertFailedAfterCleanup(Running<?> run) {
    assertEquals(new Outcome.Failed<>(fault), run.outcome().block());
    assertEquals(List.of("cleaned"), log);
  }

  @Test
  void aWakeThatThrowsDisturbsNeitherTheCompleterNorTheWaitersAroundIt() {
    var source = new Completer<String>();
    Scheduler onTheCaller = JvmScheduler.on(Runnable::run);
    Running<String> before = source.map(v -> v).start(onTheCaller);
    Running<?> broken = thenWaitsForEver(source).start(breakingAfterOneTask());
    Running<String> behind = source.map(v -> v).start(onTheCaller);
    assertTrue(source.succeed("a"));
    assertEquals(List.of("a", "a"), List.of(before.block(), behind.block()));
    assertFailedAfterCleanup(broken);
  }

  @Test
  void aWakeThatThrowsDoesNotReachThePollableWhichIsCancelled() {
    var waker = new AtomicReference<Runnable>();
    var cancelled = new AtomicBoolean();
    var source =
        new Pollable<String>() {
          @Override
          public Async<String> poll(Runnable onComplete) {
            waker.set(onComplete);
            return this;
          }

          @Override
          public void cancel() {
            cancelled.set(true);
          }
        };
    Running<?> broken = thenWaitsForEver(source).start(breakingAfterOneTask());
    waker.get().run();
    assertFailedAfterCleanup(broken);
    assertTrue(cancelled.get());
  }

  @Test
  void aContextThatCannotBeEnteredOrLeftIsReportedAndStrandsNoRun() {
    Function<String, AutoCloseable> cannotEnter =
        context -> {
          throw fault;
        };
    Function<String, AutoCloseable> cannotLeave =
        context ->
            () -> {
              throw fault;
            };
    for (Function<String, AutoCloseable> enter : List.of(cannotEnter, cannotLeave)) {
      List<Throwable> heard = new CopyOnWriteArrayList<>();
      Scheduler scheduler =
          JvmScheduler.builder().propagate(() -> "trace", enter).reporter(heard::add).build();
      Async<String> work = Async.sleep(ms(1)).flatMap(v -> Async.start(() -> "a"));
      assertEquals("a", work.start(scheduler).block());
      until(() -> !heard.isEmpty());
      heard.forEach(failure -> assertSame(fault, failure));
    }
  }

  private Scheduler withContextIf(BooleanSupplier readable) {
    return JvmScheduler.builder()
        .<String>propagateValue(
            () -> {
              if (!readable.getAsBoolean()) {
                throw fault;
              }
              return "trace";
            },
            context -> {})
        .reporter(reported::add)
        .build();
  }

  @Test
  void aContextThatCannotBeReadThrowsAtTheStartAndLeavesTheWorkUntouched() {
    Async<String> work = Async.yieldNow().as("a");
    assertSame(fault, assertThrows(Error.class, () -> work.start(withContextIf(() -> false))));
    assertEquals("a", work.block());
  }

  @Test
  void aForkWhoseContextCannotBeReadIsCleanedUpAndFailsItsScope() {
    var readable = new AtomicBoolean(true);
    Async<Object> scope =
        Async.scoped(
            children -> {
              readable.set(false);
              children.fork(() -> thenWaitsForEver(Async.done()));
              readable.set(true);
              return Async.done();
            });
    assertFailedAfterCleanup(scope.start(withContextIf(readable::get)));
  }

  @Test
  void aReadWhoseContextCannotBeReadIsCleanedUpAndEndsItsStream() {
    var readable = new AtomicBoolean(true);
    var reader =
        AsyncStream.of("a")
            .mapAsync(
                item -> {
                  readable.set(false);
                  return thenWaitsForEver(Async.done());
                })
            .reader();
    assertFailedAfterCleanup(reader.next().start(withContextIf(readable::get)));
    assertSame(fault, assertThrows(Error.class, reader.next()::block));
  }

  @Test
  void aTimerThatCannotBeSetFailsTheWaitAfterCleanup() {
    for (Async<?> timed : List.of(Async.sleep(ms(1)), Async.never().timeout(ms(1)))) {
      log.clear();
      assertFailedAfterCleanup(thenWaitsForEver(timed).start(new RefusingATimer()));
    }
    assertEquals(List.of(), reported);
  }

  /** Refuses the first timer, and sets later ones so that cleanup can sleep. */
  private final class RefusingATimer implements Scheduler {
    private final Scheduler real = JvmScheduler.common();
    private final AtomicBoolean refused = new AtomicBoolean();

    @Override
    public Timer setTimer(long deadline, Runnable wake) {
      if (!refused.getAndSet(true)) {
        throw fault;
      }
      return real.setTimer(deadline, wake);
    }

    @Override
    public void execute(Runnable task) {
      real.execute(task);
    }

    @Override
    public void executeBlocking(Runnable body) {
      real.executeBlocking(body);
    }

    @Override
    public long nanoTime() {
      return real.nanoTime();
    }

    @Override
    public Parker parker() {
      return real.parker();
    }

    @Override
    public void report(Throwable failure) {
      reported.add(failure);
    }
  }
}
