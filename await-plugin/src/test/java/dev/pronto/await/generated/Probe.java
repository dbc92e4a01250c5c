package dev.pronto.await.generated;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.function.Fn;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/**
 * The world of one run of a generated body. It decides which awaits are pending, fail or are
 * cancelled, and writes down all that the body does. A body in direct style and its blocking twin
 * must leave the same transcript. This class also runs under TeaVM.
 */
public final class Probe {
  private static final int NEVER = -1;

  /** Out of 8: how many awaits are pending and how many steps fail; then the await to cancel. */
  private static final int[][] SCENARIOS = {
    {0, 0, NEVER},
    {8, 0, NEVER},
    {4, 0, NEVER},
    {0, 1, NEVER},
    {8, 1, NEVER},
    {4, 2, NEVER},
    {8, 0, 1},
    {8, 0, 2},
    {8, 0, 3},
    {8, 0, 5},
    {8, 0, 8},
    {4, 0, 4},
    {4, 0, 13},
    {8, 1, 1},
    {8, 2, 2},
    {4, 2, 3},
    {8, 1, 4},
    {4, 1, 6},
    {8, 3, 1}
  };

  private final int salt;
  private final int[] scenario;
  private final StringBuilder transcript = new StringBuilder();
  private int steps;
  private int awaits;

  private Runnable completeLatest;
  private Stop stop;

  private Probe(int body, int scenario) {
    this.salt = body * SCENARIOS.length + scenario;
    this.scenario = SCENARIOS[scenario];
  }

  /** Runs a body in direct style through every scenario. */
  public static String direct(int number, Fn<Probe, Async<Integer>> body) throws Exception {
    var lines = new ArrayList<String>();
    for (int scenario = 0; scenario < SCENARIOS.length; scenario++) {
      var probe = new Probe(number, scenario);
      var ending = probe.drive(body);
      lines.add(probe.transcript + ending);
    }
    return String.join("|", lines);
  }

  /** Runs a blocking twin through every scenario. */
  public static String blocking(int number, Fn<Probe, Integer> body) {
    var lines = new ArrayList<String>();
    for (int scenario = 0; scenario < SCENARIOS.length; scenario++) {
      var probe = new Probe(number, scenario);
      String ending;
      try {
        ending = "returned " + body.apply(probe);
      } catch (Stop stopped) {
        ending = "cancelled " + names(List.of(stopped.getSuppressed()));
      } catch (Exception e) {
        ending = "threw " + names(List.of(e));
      }
      lines.add(probe.transcript + ending);
    }
    return String.join("|", lines);
  }

  private String drive(Fn<Probe, Async<Integer>> body) throws Exception {
    var cleanupFailures = new ArrayList<Throwable>();
    try (var scheduler = new TestScheduler()) {
      Running<Integer> running = scheduler.start(() -> body.apply(this));
      scheduler.runUntilIdle();
      while (running.state() == Running.State.RUNNING) {
        var complete = completeLatest;
        if (awaits == scenario[2]) {
          running.cancel(cleanupFailures::add);
          scheduler.runUntilIdle();
        }
        complete.run();
        scheduler.runUntilIdle();
      }
      var outcome = running.outcome().block();
      if (outcome instanceof Outcome.Succeeded<Integer> succeeded) {
        return "returned " + succeeded.value();
      }
      return outcome instanceof Outcome.Failed<Integer> failed
          ? "threw " + names(List.of(failed.cause()))
          : "cancelled " + names(cleanupFailures);
    }
  }

  /** The messages of some failures and of all that is suppressed on them. */
  private static Set<String> names(List<Throwable> failures) {
    var names = new TreeSet<String>();
    for (var failure : failures) {
      names.add(failure.getMessage());
      names.addAll(names(List.of(failure.getSuppressed())));
    }
    return names;
  }

  // What bodies of both kinds call.

  public int note(int value) throws Exception {
    transcript.append(value).append(' ');
    return value;
  }

  public boolean flip() {
    return roll(++steps) < 4;
  }

  public void risk() throws Exception {
    var failure = nextFailure();
    if (failure != null) {
      throw failure;
    }
  }

  public int mix(int a, long b, double c, String d, Object e) throws Exception {
    return note(a + (int) b + (int) c + d.length() + (e == null ? 0 : 1));
  }

  public AutoCloseable open(int id) {
    return id % 5 == 0
        ? null
        : () -> {
          note(-id);
          risk();
        };
  }

  /** Something to construct, with an await among its arguments. */
  public record Box(Probe probe, long wide, int value) {
    public Box {
      probe.transcript.append("box ").append(wide).append(' ');
    }
  }

  // What only direct style calls.

  public <T> Async<T> later(T value) {
    var failure = nextAwait();
    if (!isPending()) {
      return failure == null ? Async.succeed(value) : Async.fail(failure);
    }
    var completer = new Completer<T>();
    completeLatest =
        failure == null ? () -> completer.succeed(value) : () -> completer.fail(failure);
    return completer;
  }

  // What only blocking twins call. They spell out the rules of cancellation in source code.

  public <T> Supplier<T> now(boolean inFinally, T value) throws Exception {
    var failure = nextAwait();
    if (!inFinally && isPending() && scenario[2] != NEVER && awaits >= scenario[2]) {
      stop = new Stop();
      throw stop;
    } else if (failure != null) {
      throw failure;
    }
    return () -> value;
  }

  public int call(Callable<Integer> nestedBlock) throws Exception {
    return nestedBlock.call();
  }

  /** Once cancelled, keeps any failure in flight and goes on unwinding. */
  public void unwindIfStopped(Throwable inFlight) {
    if (stop != null) {
      if (inFlight != null && !(inFlight instanceof Stop)) {
        stop.addSuppressed(inFlight);
      }
      throw stop;
    }
  }

  private Exception nextAwait() {
    transcript.append('@').append(++awaits).append(' ');
    return nextFailure();
  }

  private Exception nextFailure() {
    if (roll(++steps) >= scenario[1]) {
      return null;
    }
    return steps % 2 == 0
        ? new IOException("io" + steps)
        : new IllegalStateException("state" + steps);
  }

  private boolean isPending() {
    return awaits == scenario[2] || roll(-awaits) < scenario[0];
  }

  /** A number from 0 to 7 that depends only on this run and {@code key}. */
  private int roll(int key) {
    int hash = (salt * 7919 + key) * 0x9E3779B1;
    return ((hash ^ (hash >>> 15)) * 0x85EBCA6B) >>> 29;
  }

  private static final class Stop extends Error {
    private static final long serialVersionUID = 1L;
  }
}
