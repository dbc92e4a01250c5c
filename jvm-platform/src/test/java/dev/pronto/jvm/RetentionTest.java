package dev.pronto.jvm;

import static dev.pronto.jvm.Waits.awaitLatch;
import static dev.pronto.jvm.Waits.collectUntil;
import static dev.pronto.jvm.Waits.ms;
import static dev.pronto.jvm.Waits.until;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.TimedOutException;
import dev.pronto.function.Fn;
import dev.pronto.spi.Scheduler;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the garbage collector can take (rules 9 and 15), and what it reveals (rule 19). */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RetentionTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final List<WeakReference<Object>> watched = new CopyOnWriteArrayList<>();
  private final List<String> reported = new CopyOnWriteArrayList<>();
  private final Scheduler scheduler =
      JvmScheduler.builder().reporter(failure -> reported.add(failure.getMessage())).build();

  private Object watchedObject() {
    var object = new Object();
    watched.add(new WeakReference<>(object));
    return object;
  }

  /** A function that holds a watched object. */
  private <A> Fn<A, A> holdingFunction() {
    Object held = watchedObject();
    return value -> held.equals(value) ? null : value;
  }

  @SuppressWarnings("ReachabilityFenceUsage") // Nothing is checked after a throw.
  private void assertCollectedWhileHolding(Object holder) {
    assertFalse(watched.isEmpty());
    collectUntil(() -> watched.stream().allMatch(reference -> reference.refersTo(null)));
    Reference.reachabilityFence(holder);
  }

  @Test
  void aLongLivedSignalKeepsNoWinnerAndIsNotCancelled() {
    var signal = new Completer<Object>();
    Running<Object> started = signal.map(v -> v).start();
    for (int job = 0; job < 100_000; job++) {
      Object result = job % 1_000 == 0 ? watchedObject() : "";
      Async.firstOf(List.of(signal, started, Async.yieldNow().as(result))).block();
    }
    assertCollectedWhileHolding(signal);
    assertTrue(signal.succeed("still open"));
    assertEquals("still open", started.block());
  }

  @Test
  void aSourceKeepsNothingOfAWaiterThatLeft() {
    var signal = new Completer<Object>();
    Running<Object> stays = signal.start();
    assertThrows(
        TimedOutException.class, () -> signal.map(holdingFunction()).timeout(ms(1)).block());
    assertThrows(
        TimedOutException.class, () -> stays.map(holdingFunction()).timeout(ms(1)).start().block());
    assertCollectedWhileHolding(signal);
    stays.cancel();
  }

  @Test
  void theTimerKeepsNothingOfOperationsThatEndedEarly() {
    for (int i = 0; i < 100; i++) {
      Async.yieldNow().as(watchedObject()).timeout(HOUR).start().block();
      Async.yieldNow()
          .andThen(Async.fail(new IOException()))
          .map(holdingFunction())
          .timeout(HOUR)
          .either()
          .block();
      Async.select(Async.sleep(HOUR).map(holdingFunction()), Async.yieldNow()).block();
    }
    assertCollectedWhileHolding(this);
  }

  @Test
  void aSettledValueKeepsNeitherItsFunctionsNorTheValuesBeforeIt() {
    Async<String> result =
        Async.yieldNow()
            .map(v -> watchedObject())
            .map(holdingFunction())
            .zip(Async.yieldNow())
            .map(v -> "a");
    Running<String> handle = result.start();
    assertEquals("a", handle.block());
    assertCollectedWhileHolding(handle);
  }

  @Test
  void aWaitingRunKeepsNothingOfTheStepsItHasLeftBehind() {
    var gate = new Completer<String>();
    var arrived = new CountDownLatch(1);
    Running<String> handle =
        Async.yieldNow()
            .map(v -> watchedObject())
            .map(holdingFunction())
            .flatMap(v -> Async.run(arrived::countDown).andThen(gate))
            .start();
    awaitLatch(arrived);
    assertCollectedWhileHolding(handle);
    gate.succeed("a");
    assertEquals("a", handle.block());
  }

  @Test
  void onlyAFailedHandleThatNobodyObservedIsReportedOnceCollected() {
    assertThrows(IOException.class, () -> failing("blocked on").block());
    failing("caught").either().start(scheduler).block();
    failing("joined").outcome().block();
    failing("listened to").onSettled(outcome -> {});
    Async.never().start(scheduler).cancel();
    failing("dropped");
    collectUntil(() -> reported.contains("dropped"));
    Async.fail(new IOException("settled")).start(scheduler);
    collectUntil(() -> reported.contains("settled"));
    assertEquals(List.of("dropped", "settled"), reported);
  }

  @Test
  void anObservedFailureIsCollectedEvenIfItRefersToItsHandle() {
    WeakReference<?> handle = observeAFailureThatHoldsItsHandle();
    collectUntil(() -> handle.get() == null);
  }

  private WeakReference<?> observeAFailureThatHoldsItsHandle() {
    var source = new Completer<String>();
    Running<String> handle = source.start(JvmScheduler.on(Runnable::run));
    source.fail(
        new IOException() {
          @Override
          public String getMessage() {
            return "failed in state " + handle.state();
          }
        });
    assertThrows(IOException.class, handle::block);
    return new WeakReference<>(handle);
  }

  private Running<Object> failing(String message) {
    Running<Object> handle =
        Async.yieldNow().andThen(Async.fail(new IOException(message))).start(scheduler);
    until(() -> handle.state() == Running.State.FAILED);
    return handle;
  }

  @Test
  void aCleanupFailureThatWasDeliveredIsNotKept() {
    Async<Object> handled =
        Async.fail(new IOException("own"))
            .ensuring(
                () -> {
                  var cleanup = new IOException("cleanup");
                  watched.add(new WeakReference<>(cleanup));
                  return Async.fail(cleanup);
                })
            .orElse(() -> Async.succeed("handled"));
    assertCollectedWhileHolding(handled);
  }

  @Test
  void aFailureThatAnOperatorDeliveredOrDroppedIsNotReportedOnceCollected() {
    Function<String, Async<Object>> failNow = message -> Async.fail(new IOException(message));
    Function<String, Async<Object>> failLate =
        message -> Async.sleep(ms(5)).andThen(failNow.apply(message)).uncancelable();
    for (Function<String, Async<Object>> fail : List.of(failNow, failLate)) {
      Supplier<Running<Object>> winner = () -> Async.<Object>succeed("a").start();
      List<Callable<Async<?>>> uses =
          List.of(
              () ->
                  Async.scoped(
                      scope ->
                          Async.succeed(
                              List.of(
                                  scope.fork(() -> fail.apply("child")),
                                  scope.fork(() -> fail.apply("sibling"))))),
              () ->
                  Async.firstSuccessOf(
                          List.of(
                              Async.<Object>scoped(
                                  scope ->
                                      Async.succeed(scope.fork(() -> fail.apply("set aside")))),
                              Async.never()))
                      .timeout(ms(1)),
              () -> Tasks.raceFirst(List.of(winner.get(), fail.apply("raceFirst").start())),
              () -> Tasks.anyFirst(List.of(winner.get(), fail.apply("anyFirst, later").start())),
              () -> Tasks.anyFirst(List.of(fail.apply("anyFirst, earlier").start(), winner.get())),
              () -> Async.selector(List.of(fail.apply("selected"))).select(),
              () -> Async.selector(List.of(fail.apply("shut down"))).shutdown());
      uses.forEach(use -> Async.defer(use).either().start(scheduler).block());
    }
    for (String marker : List.of("first marker", "second marker")) {
      failing(marker);
      collectUntil(() -> reported.contains(marker));
    }
    assertEquals(List.of("first marker", "second marker"), reported);
  }
}
