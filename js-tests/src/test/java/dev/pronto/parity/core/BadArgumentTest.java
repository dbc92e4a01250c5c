package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.assertMentions;
import static dev.pronto.parity.core.World.ms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Cancelable;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.Tasks;
import dev.pronto.harness.ParityTest;
import dev.pronto.spi.Scheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Rule 3: a null or out-of-range argument throws at the call. */
class BadArgumentTest {
  private static final Async<String> OK = Async.succeed("a");
  private static final List<Integer> NO_ITEMS = List.of();

  @ParityTest
  void aNullArgumentToAMethodThrowsWhateverTheStateOfItsReceiver() {
    for (Async<String> a : List.of(OK, Boom.<String>fail("boom"), new Completer<String>())) {
      assertEachThrowsNullPointer(
          () -> a.map(null),
          () -> a.flatMap(null),
          () -> a.tap(null),
          () -> a.andThen(null),
          () -> a.andAlso(null),
          () -> a.zip(null),
          () -> a.zipWith(null, (x, y) -> x),
          () -> a.zipWith(OK, null),
          () -> a.catchAll(null),
          () -> a.catching(null, e -> OK),
          () -> a.catching(Boom.class, null),
          () -> a.mapError(null),
          () -> a.orElse(null),
          () -> a.foldCause(null, v -> v),
          () -> a.foldCause(e -> e, null),
          () -> a.ensuring(null),
          () -> a.onCancel(null),
          () -> a.timeout(null),
          () -> a.start((Scheduler) null));
    }
  }

  @ParityTest
  void aNullArgumentToAFactoryThrows() {
    assertEachThrowsNullPointer(
        () -> Async.fail(null),
        () -> Async.attempt(null),
        () -> Async.promise(null),
        () -> Async.run(null),
        () -> Async.defer(null),
        () -> Async.start((Callable<String>) null),
        () -> Async.when(false, null),
        () -> Async.unless(true, null),
        () -> Async.sleep(null),
        () -> Async.widen(null),
        () -> Async.flatten(null),
        () -> Async.iterate(0, null, Async::succeed),
        () -> Async.iterate(0, n -> false, null),
        () -> Async.zip(OK, OK, null),
        () -> Async.zip(null, OK, OK, OK),
        () -> Async.collectAll(null),
        () -> Async.collectAll(Arrays.asList(OK, null)),
        () -> Async.select(OK, null),
        () -> Async.select(null, OK),
        () -> Async.firstOf(null),
        () -> Async.firstOf(Arrays.asList(OK, null)),
        () -> Async.firstSuccessOf(Arrays.asList(OK, null)),
        () -> Async.selector(null),
        () -> Async.selector(Arrays.asList(OK, null)),
        () -> Async.scoped(null),
        () -> Async.retry(null, () -> OK),
        () -> Async.retry(RetryPolicy.attempts(1), null),
        () -> Async.using(null, r -> OK, r -> OK),
        () -> Async.using(OK, null, r -> OK),
        () -> Async.using(OK, r -> OK, null),
        () -> Async.using(Async.succeed(Cancelable.noop()), null));
  }

  @ParityTest
  void aNullArgumentToAHelperThrows() {
    List<Running<String>> withNull = Arrays.asList(OK.start(), null);
    assertEachThrowsNullPointer(
        () -> new Completer<String>().fail(null),
        () -> ran(() -> new Completer<String>().whenCancelled(null)),
        () -> ran(() -> OK.start().cancel(null)),
        () -> ran(() -> OK.start().onSettled(null)),
        () -> RetryPolicy.forever().backoff(null, ms(1)),
        () -> RetryPolicy.forever().backoff(ms(1), null),
        () -> RetryPolicy.forever().when(null),
        () -> Tasks.joinAll(withNull),
        () -> Tasks.race(new ArrayList<Running<?>>(withNull)),
        () -> Tasks.raceFirst(withNull),
        () -> Tasks.any(new ArrayList<Running<?>>(withNull)),
        () -> Tasks.anyFirst(withNull),
        () -> Each.map(null, i -> OK),
        () -> Each.map(NO_ITEMS, null),
        () -> Each.forEach(NO_ITEMS, null),
        () -> Each.flatMap(NO_ITEMS, null),
        () -> Each.filter(NO_ITEMS, null),
        () -> Each.find(NO_ITEMS, null),
        () -> Each.exists(NO_ITEMS, null),
        () -> Each.forall(NO_ITEMS, null),
        () -> Each.takeWhile(NO_ITEMS, null),
        () -> Each.dropWhile(NO_ITEMS, null),
        () -> Each.foldLeft(NO_ITEMS, 0, null),
        () -> Each.foldRight(NO_ITEMS, 0, null),
        () -> Each.reduce(NO_ITEMS, null),
        () -> Each.mapPar(null, 1, i -> OK),
        () -> Each.mapPar(NO_ITEMS, 1, null));
  }

  @ParityTest
  void anArgumentOutOfRangeThrowsAndIsNamed() {
    assertRejected("limit", () -> Each.mapPar(NO_ITEMS, 0, i -> OK));
    assertRejected("limit", () -> Each.mapPar(NO_ITEMS, -1, i -> OK));
    assertRejected("attempts", () -> RetryPolicy.attempts(0));
    assertRejected("attempts", () -> RetryPolicy.attempts(-1));
    assertRejected("cap", () -> RetryPolicy.forever().backoff(ms(2), ms(1)));
    assertRejected("first", () -> RetryPolicy.forever().backoff(ms(-1), ms(1)));
    assertRejected("jitter", () -> RetryPolicy.forever().jitter(-0.01));
    assertRejected("jitter", () -> RetryPolicy.forever().jitter(1.01));
    assertRejected("jitter", () -> RetryPolicy.forever().jitter(Double.NaN));
  }

  /** Rules 7 and 8. */
  @ParityTest
  void anEmptyBatchIsEmptyAndAnEmptyRaceIsRejected() {
    assertEquals(List.of(), Async.collectAll(List.<Async<String>>of()).block());
    assertEquals(List.of(), Tasks.joinAll(List.<Running<String>>of()).block());
    assertRejected("empty", () -> Async.firstOf(List.of()));
    assertRejected("empty", () -> Async.firstSuccessOf(List.of()));
    assertRejected("empty", () -> Tasks.race(List.of()));
    assertRejected("empty", () -> Tasks.raceFirst(List.of()));
    assertRejected("empty", () -> Tasks.any(List.of()));
    assertRejected("empty", () -> Tasks.anyFirst(List.of()));
  }

  private static void assertEachThrowsNullPointer(Supplier<?>... calls) {
    for (int i = 0; i < calls.length; i++) {
      assertThrows(NullPointerException.class, calls[i]::get, "call " + i);
    }
  }

  private static void assertRejected(String word, Supplier<?> call) {
    assertMentions(assertThrows(IllegalArgumentException.class, call::get, word), word);
  }

  private static boolean ran(Runnable call) {
    call.run();
    return true;
  }
}
