package dev.pronto.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.function.Fn;
import dev.pronto.function.Sink;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** What the tests of the semaphore, the channel and the stream share. */
final class StreamFixtures {
  private static final int SEEDS = 25;

  private StreamFixtures() {}

  /** Runs {@code test} in first-come order, then in many seeded ones. Each must leave nothing. */
  static void inEveryOrder(Sink<TestScheduler> test) {
    for (int seed = 0; seed <= SEEDS; seed++) {
      try (var scheduler = seed == 0 ? new TestScheduler() : TestScheduler.seeded(seed)) {
        test.accept(scheduler);
      } catch (Exception | AssertionError failure) {
        throw new AssertionError("with seed " + seed + ": " + failure, failure);
      }
    }
  }

  static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  static <A> Async<A> after(long millis, A value) {
    return Async.sleep(ms(millis)).as(value);
  }

  static <A> Async<A> failAfter(long millis, Throwable failure) {
    return Async.sleep(ms(millis)).andThen(Async.fail(failure));
  }

  /** 0, 1, 2 and so on, without end. */
  static AsyncStream<String, Integer> naturals() {
    return AsyncStream.fromIterable(
        () ->
            new Iterator<Integer>() {
              private int next;

              @Override
              public boolean hasNext() {
                return true;
              }

              @Override
              public Integer next() {
                return next++;
              }
            });
  }

  static AsyncStream<String, Integer> ints(Integer... values) {
    return AsyncStream.fromIterable(Arrays.asList(values));
  }

  /** The stream's elements, then its typed error. */
  static AsyncStream<String, Integer> thenFail(AsyncStream<String, Integer> stream, String error) {
    return ints(0, 1).flatMap(part -> part == 0 ? stream : AsyncStream.fail(error));
  }

  /** Adds each element to {@code seen} as it passes. */
  static <A> AsyncStream<String, A> watched(AsyncStream<String, A> stream, List<? super A> seen) {
    return stream.map(
        element -> {
          seen.add(element);
          return element;
        });
  }

  static void assertRight(Object expected, Either<?, ?> actual) {
    assertEquals(new Either.Right<>(expected), actual);
  }

  static void assertLeft(Object expected, Either<?, ?> actual) {
    assertEquals(new Either.Left<>(expected), actual);
  }

  static Throwable failureOf(TestScheduler scheduler, Async<?> work) {
    Either<Throwable, ?> result = scheduler.run(work::either);
    assertTrue(result instanceof Either.Left, "expected a failure, but got " + result);
    return ((Either.Left<Throwable, ?>) result).value();
  }

  /** Resources and tasks that take time to open and to clean up, and a log of both. */
  static final class Ledger {
    final List<String> log = new ArrayList<>();
    int open;
    int mostOpen;

    private void opened(String name) {
      log.add("open " + name);
      mostOpen = Math.max(mostOpen, ++open);
    }

    private Async<Void> close(String name, long millis) {
      return Async.sleep(ms(millis))
          .map(
              unused -> {
                log.add("close " + name);
                open--;
                return null;
              });
    }

    /** Holds a resource, which takes 1 ms to open and 1 ms to close, around {@code inner}. */
    <A> AsyncStream<String, A> around(String name, AsyncStream<String, A> inner) {
      return AsyncStream.using(
          () -> after(1, name).tap(opened -> Async.run(() -> opened(name))),
          resource -> inner,
          resource -> close(name, 1));
    }

    /** A task that begins at the call, and whose cleanup takes 1 ms. */
    <A> Async<A> task(String name, Async<A> work) {
      opened(name);
      return work.ensuring(() -> close(name, 1));
    }

    Fn<Integer, Async<Integer>> tasksTaking(long millis) {
      return element -> task("task " + element, after(millis, element));
    }
  }
}
