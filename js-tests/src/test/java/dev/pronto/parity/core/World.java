package dev.pronto.parity.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Pair;
import dev.pronto.Running;
import dev.pronto.Selected;
import dev.pronto.TimedOutException;
import dev.pronto.function.Action;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * A virtual clock, a log of timed events, and the small pieces of work that the tests combine.
 * Times are milliseconds. Closing it fails the test if a run, a timer or a report is left over.
 */
final class World implements AutoCloseable {
  final TestScheduler clock = new TestScheduler();
  private final List<String> events = new ArrayList<>();
  private int reportsChecked;

  /** A check of one row of a table. */
  interface RowCheck<R> {
    void accept(World world, R row) throws Exception;
  }

  /** Checks each row in a world of its own, and names the rows that fail. */
  static <R> void forEach(List<R> rows, RowCheck<R> check) {
    assertFalse(rows.isEmpty());
    List<String> failed = new ArrayList<>();
    Throwable first = null;
    for (R row : rows) {
      try (var world = new World()) {
        check.accept(world, row);
      } catch (Exception | AssertionError failure) {
        failed.add(row + ": " + failure.getMessage());
        first = first == null ? failure : first;
      }
    }
    if (first != null) {
      String some = String.join("\n", failed.subList(0, Math.min(failed.size(), 12)));
      throw new AssertionError(failed.size() + " of " + rows.size() + " failed\n" + some, first);
    }
  }

  static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  static <A> Async<A> after(int millis, A value) {
    return Async.sleep(ms(millis)).as(value);
  }

  static <A> Async<A> failAfter(int millis, String message) {
    return Async.sleep(ms(millis)).flatMap(ignored -> Boom.fail(message));
  }

  /**
   * Gives its name after the delay. Cancelled, it takes 5 to clean up, then logs that it stopped.
   */
  Async<String> job(String name, int millis) {
    return after(millis, name).onCancel(() -> logAfter(5, name + " stopped"));
  }

  /** A handle that has already been cancelled. */
  <A> Running<A> cancelled() {
    Running<A> handle = Async.<A>never().start(clock);
    handle.cancel();
    clock.runUntilIdle();
    return handle;
  }

  /** A handle that never ends by itself and is cancelled by someone else after the delay. */
  <A> Running<A> cancelledAfter(int millis) {
    Running<A> handle = Async.<A>never().start(clock);
    schedule(millis, handle::cancel);
    return handle;
  }

  /** Runs the action after the delay, in a run of its own. */
  void schedule(int millis, Action action) {
    Async.sleep(ms(millis)).flatMap(ignored -> Async.run(action)).start(clock);
  }

  Async<Void> log(String event) {
    events.add(event + " at " + now());
    return Async.done();
  }

  Async<Void> logAfter(int millis, String event) {
    return Async.sleep(ms(millis)).flatMap(ignored -> log(event));
  }

  /** Builds the work on this clock and drives it as far as it goes without time passing. */
  <A> Running<A> start(Callable<? extends Async<? extends A>> work) {
    Running<A> handle = clock.start(work);
    clock.runUntilIdle();
    return handle;
  }

  void advance(int millis) {
    clock.advance(ms(millis));
  }

  long now() {
    return clock.now().toMillis();
  }

  /** Runs the work to its end, and checks how and when it ended, as in "failed: boom at 10". */
  void assertRuns(String expected, Callable<? extends Async<?>> work) {
    assertEnds(expected, clock.start(work));
  }

  /** Lets time pass until the handle settles, and checks how and when it did. */
  void assertEnds(String expected, Running<?> handle) {
    assertEquals(expected, finish(handle) + " at " + now());
  }

  /** Lets time pass until the handle settles, and says how it did. */
  String finish(Running<?> handle) {
    Outcome<?> outcome = clock.run(handle::outcome);
    return show(outcome);
  }

  /** Starts the work, cancels it after the delay, and checks how and when it ended. */
  void assertCancelledAfter(int millis, String expected, Callable<? extends Async<?>> work) {
    Running<?> handle = start(work);
    advance(millis);
    handle.cancel();
    assertEnds(expected, handle);
  }

  void assertPending(Running<?> handle) {
    clock.runUntilIdle();
    assertEquals(Running.State.RUNNING, handle.state());
  }

  /** Checks the events logged since the last check. */
  void assertLog(String... expected) {
    assertEquals(List.of(expected), events);
    events.clear();
  }

  /** Like {@link #assertLog}, for events whose order within one instant is not promised. */
  void assertLogInAnyOrder(String... expected) {
    Arrays.sort(expected);
    Collections.sort(events);
    assertLog(expected);
  }

  /** Checks the failures reported since the last check. */
  void assertReported(String... expected) {
    clock.runUntilIdle();
    List<Throwable> all = clock.reported();
    assertEquals(List.of(expected).toString(), show(all.subList(reportsChecked, all.size())));
    reportsChecked = all.size();
  }

  /** Accepts the reports so far, for a test that has checked them in its own way. */
  void skipReports() {
    reportsChecked = clock.reported().size();
  }

  static void assertMentions(Throwable failure, String... words) {
    String message = String.valueOf(failure.getMessage());
    for (String word : words) {
      assertTrue(message.contains(word), () -> "expected '" + word + "' in: " + message);
    }
  }

  /** Renders a value the same way on every engine. Suppressed failures follow a plus sign. */
  static String show(Object value) {
    if (value instanceof Outcome.Succeeded<?> succeeded) {
      return show(succeeded.value());
    } else if (value instanceof Outcome.Failed<?> failed) {
      return "failed: " + show(failed.cause());
    } else if (value instanceof Outcome.Cancelled) {
      return "cancelled";
    } else if (value instanceof Either.Left<?, ?> left) {
      return "left " + show(left.value());
    } else if (value instanceof Either.Right<?, ?> right) {
      return "right " + show(right.value());
    } else if (value instanceof Pair<?, ?> pair) {
      return "(" + show(pair.first()) + ", " + show(pair.second()) + ")";
    } else if (value instanceof Selected<?> selected) {
      return "slot " + selected.index() + " " + show(selected.value());
    } else if (value instanceof OptionalInt index) {
      return index.isPresent() ? "index " + index.getAsInt() : "none";
    } else if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? "found " + show(optional.get()) : "none";
    } else if (value instanceof List<?> list) {
      return list.stream().map(World::show).collect(Collectors.joining(", ", "[", "]"));
    } else if (value instanceof Throwable failure) {
      List<Throwable> suppressed = Arrays.asList(failure.getSuppressed());
      return nameOf(failure) + (suppressed.isEmpty() ? "" : "+" + show(suppressed));
    }
    return String.valueOf(value);
  }

  private static String nameOf(Throwable failure) {
    if (failure instanceof CancellationException) {
      return "cancellation";
    } else if (failure instanceof TimedOutException) {
      return "timeout";
    } else if (failure instanceof NullPointerException) {
      return "null pointer";
    }
    return failure.getMessage();
  }

  @Override
  public void close() {
    assertReported();
    clock.close();
  }
}
