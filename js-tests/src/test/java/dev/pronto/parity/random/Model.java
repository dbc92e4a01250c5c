package dev.pronto.parity.random;

import static dev.pronto.parity.random.Results.STOPPED;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The reference interpreter: the contract's rules as a pure function from a program, and the time
 * at which it is asked to stop, to how and when it ends and what happens on the way.
 *
 * <p>It has no driver, queue or state. To run a race, it works out when each operand would end if
 * left alone, takes the first, and works the others out again with a cancel request at that time.
 */
final class Model {
  static final String NOTHING_SHARED = "unshared";
  static final double NEVER = 1e15;

  /** Added to the time of a request that comes after everything else at its instant. */
  private static final double JUST_AFTER = 0.5;

  /** The contract allows more than one behaviour here. */
  static final class Unspecified extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * Events whose name starts with a dot are the model's own; the library shows no trace of them.
   */
  record Event(String name, double time) {}

  record End(String result, double time, List<Event> events) {
    boolean isValue() {
      return Results.isValue(result);
    }

    boolean isFailure() {
      return Results.isFailure(result);
    }

    boolean isStopped() {
      return result.equals(STOPPED);
    }

    End with(String other) {
      return new End(other, time, events);
    }

    /** This and the other, ending as the other does once both are over. */
    End then(End other) {
      List<Event> both = new ArrayList<>(events);
      both.addAll(other.events);
      return new End(other.result, Math.max(time, other.time), both);
    }

    End noting(String event, Program p) {
      return then(new End(result, time, List.of(new Event(event + " " + p.id(), time))));
    }
  }

  /** A shared value: how it ends, and when its last consumer left, if it did. */
  private record Shared(Program owner, End end, double abandoned) {}

  /**
   * Where a program stands in time.
   *
   * @param made when it is built; work on settled values happens then (rule 1)
   * @param driven when it is first driven; no wait counts from earlier (rules 2 and 9)
   * @param cancel when it is asked to stop (rule 12)
   */
  private record At(double made, double driven, double cancel, Shared shared) {
    double begin() {
      return Math.max(made, driven);
    }

    At madeAt(double time) {
      return new At(time, driven, cancel, shared);
    }

    At drivenAt(double time) {
      return new At(made, Math.max(driven, time), cancel, shared);
    }

    At cancelledAt(double time) {
      return new At(made, driven, Math.min(cancel, time), shared);
    }

    At shielded() {
      return new At(made, driven, 2 * NEVER, shared);
    }

    At sharing(Shared value) {
      return new At(made, driven, cancel, value);
    }
  }

  private Model() {}

  static End run(Program program, double cancel) {
    return run(program, new At(0, 0, cancel, null));
  }

  private static End run(Program p, At at) {
    String value = Results.value(p);
    double due = at.begin() + p.delay();
    return switch (p.op()) {
      case SUCCEED -> end(value, at.made);
      case FAIL -> end(Results.failure(p), at.made);
      case SLEEP -> waitUntil(due, value, at);
      case SLEEP_AND_FAIL -> waitUntil(due, Results.failure(p), at);
      case YIELD, BODY, MUTEX, CHANNEL -> throw new AssertionError(p.op() + " was not spaced out");
      case POLL -> aborting(p, waitUntil(due, value, at));
      case CALLBACK -> aborting(p, waitUntil(at.made + p.delay(), value, at));
      case SHARED -> at.shared == null ? end(NOTHING_SHARED, at.made) : consume(at.shared, at);
      case DEFER ->
          at.cancel <= at.begin()
              ? end(STOPPED, at.begin())
              : call(p.part(0), at.madeAt(at.begin()));
      case UNCANCELABLE -> run(p.part(0), at.shielded());
      case TIMEOUT -> {
        End end = run(p.part(0), at.cancelledAt(due));
        yield end.isStopped() && due < at.cancel ? end.with(Results.TIMED_OUT) : end;
      }
      case USING -> using(p, at);
      case RETRY -> retry(p, at);
      case ITERATE, EACH, AWAIT_LOOP -> loop(p, at);
      case ZIP, COLLECT_ALL -> all(operands(p, at), at, List::toString);
      case SCOPED -> scoped(p, at);
      case MAP_PAR -> mapPar(p, at);
      case SELECT, FIRST_OF, RACE_FIRST -> first(p, at, end -> !end.isStopped());
      case FIRST_SUCCESS_OF, ANY_FIRST -> first(p, at, End::isValue);
      case SELECTOR, RACE, ANY, JOIN_ALL -> observe(p, at);
      case SHARE -> share(p, at);
      case SHARE_STARTED -> shareStarted(p, at);
      default -> step(p, run(p.part(0), at), at);
    };
  }

  /** Operators that act once their first part has ended. */
  private static End step(Program p, End first, At at) {
    At next = at.madeAt(first.time);
    return switch (p.op()) {
      case MAP ->
          first.isValue() ? first.noting("map", p).with(Results.mapped(first.result)) : first;
      case THROW -> first.isValue() ? first.noting("map", p).with(Results.failure(p)) : first;
      case RECOVER ->
          first.isFailure() ? first.noting("map", p).with(Results.mapped(first.result)) : first;
      case MAP_ERROR -> first.isFailure() ? first.noting("map", p).with(Results.failure(p)) : first;
      case FLAT_MAP -> first.isValue() ? first.then(call(p.part(1), next)) : first;
      case TAP -> first.isValue() ? keeping(first, call(p.part(1), next)) : first;
      case CATCH_ALL, AWAIT_CATCH -> first.isFailure() ? first.then(call(p.part(1), next)) : first;
      case ENSURING -> call(p.part(1), next.shielded()).then(first);
      case AWAIT_FINALLY -> {
        End cleaned = call(p.part(1), next.shielded());
        yield first.isStopped() ? cleaned.then(first) : keeping(first, cleaned);
      }
      case ON_CANCEL -> first.isStopped() ? call(p.part(1), next.shielded()).then(first) : first;
      case AND_THEN, AND_ALSO -> {
        At second = at.drivenAt(first.time);
        if (!first.isValue()) {
          yield run(p.part(1), second.cancelledAt(second.begin())).then(first);
        }
        End end = run(p.part(1), second);
        yield p.op() == Op.AND_THEN ? first.then(end) : keeping(first, end);
      }
      default -> throw new AssertionError(p.op());
    };
  }

  /** Rule 12: a wait is cut short by a request, unless its result arrived first. */
  private static End waitUntil(double arrival, String result, At at) {
    boolean arrives = arrival <= Math.max(at.cancel, at.begin());
    double time = Math.max(at.begin(), arrives ? arrival : Math.floor(at.cancel));
    return new End(arrives ? result : STOPPED, time, List.of(new Event(".wake", time)));
  }

  private static End aborting(Program leaf, End end) {
    return end.isStopped() ? end.noting("cancel", leaf) : end;
  }

  /** Rule 18. */
  private static End using(Program p, At at) {
    End acquired = run(p.part(0), at.shielded());
    if (!acquired.isValue()) {
      return acquired;
    }
    End used = acquired.then(call(p.part(1), at.madeAt(acquired.time)));
    End released = call(p.part(2), at.madeAt(used.time).shielded());
    return used.isValue() ? keeping(used, released) : released.then(used);
  }

  private static End retry(Program p, At at) {
    End failed = call(p.part(0), at);
    if (!failed.isFailure()) {
      return failed;
    }
    End waited =
        failed.then(
            waitUntil(failed.time + (p.id() % 2 == 0 ? p.delay() : 0), "", at.madeAt(failed.time)));
    return waited.isStopped() || at.cancel <= waited.time
        ? waited.with(STOPPED)
        : waited.then(call(p.part(1), at.madeAt(waited.time)));
  }

  private static End loop(Program p, At at) {
    List<String> values = new ArrayList<>();
    End end = end("", at.made);
    for (Program turn : p.parts()) {
      // Rule 12: the library's loops begin nothing new, but a user's goes on up to its next wait.
      boolean stops = p.op().isLoop() && at.cancel <= end.time;
      end = stops ? end.with(STOPPED) : end.then(call(turn, at.madeAt(end.time)));
      if (!end.isValue()) {
        return end;
      }
      values.add(end.result);
    }
    return end.with(values.toString());
  }

  /** Each part, as a function from the time at which its group cancels it to its end. */
  private static List<DoubleFunction<End>> operands(Program p, At at) {
    return p.parts().stream()
        .<DoubleFunction<End>>map(part -> cancel -> run(part, at.cancelledAt(cancel)))
        .toList();
  }

  /** Rule 7. */
  private static End all(
      List<DoubleFunction<End>> operands, At at, Function<List<String>, String> combine) {
    List<End> ends = leftAlone(operands);
    int failed = earliest(ends, End::isFailure, at);
    if (failed < 0) {
      boolean stopped = ends.stream().anyMatch(End::isStopped);
      return joined(ends)
          .with(stopped ? STOPPED : combine.apply(ends.stream().map(End::result).toList()));
    }
    // Unlike a race, a batch need not advance its inputs before it acts on a failure that is there.
    double time = Math.max(ends.get(failed).time, at.begin());
    for (int i = 0; i < ends.size(); i++) {
      boolean tied = i != failed && ends.get(i).isFailure() && ends.get(i).time <= time;
      if (tied || !operands.get(i).apply(time).equals(operands.get(i).apply(time + JUST_AFTER))) {
        throw new Unspecified();
      }
    }
    return decidedBy(failed, operands, at);
  }

  /** Rule 11. Once the scope is cancelled, a child that meets a cancellation was cut short too. */
  private static End scoped(Program p, At at) {
    List<DoubleFunction<End>> operands = new ArrayList<>(operands(p, at));
    for (int i = 1; i < operands.size(); i++) {
      DoubleFunction<End> child = operands.get(i);
      operands.set(
          i,
          cancel -> {
            End end = child.apply(cancel);
            boolean cutShort = end.result.equals(Results.CANCELLATION) && end.time >= at.cancel;
            return cutShort ? end.with(STOPPED) : end;
          });
    }
    return all(operands, at, values -> values.get(0));
  }

  /** Two slots: the third item begins when one of the first two has succeeded. */
  private static End mapPar(Program p, At at) {
    List<DoubleFunction<End>> operands = new ArrayList<>(operands(p, at));
    List<End> firstTwo = leftAlone(operands.subList(0, 2));
    End sooner = Collections.min(firstTwo, Comparator.comparingDouble(End::time));
    operands.set(
        2,
        cancel ->
            sooner.isValue() && sooner.time < Math.min(cancel, at.cancel)
                ? run(p.part(2), at.madeAt(sooner.time).cancelledAt(cancel))
                : end(STOPPED, at.begin()));
    return all(operands, at, List::toString);
  }

  /** Rule 8. */
  private static End first(Program p, At at, Predicate<End> wins) {
    List<End> ends = leftAlone(operands(p, at));
    if (ends.stream().anyMatch(end -> end.result.equals(Results.CANCELLATION))) {
      throw new Unspecified(); // Someone else's cancellation wins only once it has been rethrown.
    }
    int winner = earliest(ends, wins, at);
    if (winner >= 0) {
      return decidedBy(winner, operands(p, at), at);
    } else if (ends.stream().anyMatch(End::isStopped)) {
      return joined(ends).with(STOPPED);
    }
    return joined(ends).with(ends.get(earliest(ends, End::isFailure, at)).result);
  }

  /** Rule 15: a wait on started work, which a finalizer then cancels and joins. */
  private static End observe(Program p, At at) {
    List<End> ends = leftAlone(operands(p, at.shielded()));
    int winner = earliest(ends, end -> p.op() != Op.ANY || end.isValue(), at);
    End seen;
    if (p.op() == Op.JOIN_ALL) {
      seen = joined(ends).with(ends.stream().map(End::result).toList().toString());
    } else {
      seen = winner < 0 ? joined(ends).with(Results.failure(p)) : ends.get(winner);
    }
    End waited = waitUntil(seen.time, seen.result, at);
    return joined(
            operands(p, at).stream().map(part -> part.apply(waited.time + JUST_AFTER)).toList())
        .then(waited);
  }

  private static List<End> leftAlone(List<DoubleFunction<End>> operands) {
    return operands.stream().map(operand -> operand.apply(2 * NEVER)).toList();
  }

  /** The index of the first to end in the given way, the earliest-listed in a tie; or -1. */
  private static int earliest(List<End> ends, Predicate<End> counts, At at) {
    return IntStream.range(0, ends.size())
        .filter(i -> counts.test(ends.get(i)))
        .boxed()
        .min(Comparator.comparingDouble(i -> Math.max(ends.get(i).time, at.begin())))
        .orElse(-1);
  }

  /** Cancels the others when the winner ends; those listed before it have been advanced by then. */
  private static End decidedBy(int winner, List<DoubleFunction<End>> operands, At at) {
    End end = operands.get(winner).apply(2 * NEVER);
    double time = Math.max(end.time, at.begin());
    for (int i = 0; i < operands.size(); i++) {
      if (i != winner) {
        end = operands.get(i).apply(i < winner ? time + JUST_AFTER : time).then(end);
      }
    }
    return end;
  }

  /**
   * Rule 15. The value begins when its first consumer arrives and is cancelled when its last one
   * leaves. Neither time depends on anything later, so three passes over the body find them in
   * turn.
   */
  private static End share(Program p, At at) {
    Function<Shared, End> body = shared -> run(p.part(1), at.sharing(shared));
    End unanswered = body.apply(new Shared(p, end(STOPPED, NEVER), NEVER));
    List<Double> arrivals = times(unanswered, ".arrive " + p.id());
    if (arrivals.isEmpty()) {
      return unanswered;
    }
    At begun = at.shielded().madeAt(arrivals.get(0));
    End value = call(p.part(0), begun);
    End undisturbed = body.apply(new Shared(p, value, NEVER));
    List<Double> departures = times(undisturbed, ".leave " + p.id());
    for (double time : departures) {
      long arrived =
          times(undisturbed, ".arrive " + p.id()).stream().filter(t -> t <= time).count();
      if (arrived == departures.lastIndexOf(time) + 1) {
        End cancelled = call(p.part(0), begun.cancelledAt(time));
        boolean waitedFor = cancelled.time > time || !cancelled.isStopped();
        if (waitedFor && Collections.frequency(departures, time) > 1) {
          throw new Unspecified(); // Any of those who leave together may count as the last.
        }
        return cancelled.then(body.apply(new Shared(p, cancelled, time)));
      }
    }
    return value.then(undisturbed);
  }

  private static End consume(Shared shared, At at) {
    End arrived = end("", at.begin()).noting(".arrive", shared.owner);
    End value = shared.end;
    String result = value.isStopped() ? Results.CANCELLATION : value.result;
    End waited = arrived.then(waitUntil(value.time, result, at));
    if (at.begin() > shared.abandoned && at.begin() < value.time) {
      throw new Unspecified(); // It arrived during the cleanup, which it may or may not wait for.
    } else if (Math.floor(at.cancel) == shared.abandoned) {
      return arrived.then(end(value.result, value.time));
    }
    return waited.isStopped() ? waited.noting(".leave", shared.owner) : waited;
  }

  private static End shareStarted(Program p, At at) {
    At own = new At(at.made, at.made, 2 * NEVER, at.shared);
    End body = run(p.part(1), at.sharing(new Shared(p, run(p.part(0), own), NEVER)));
    return run(p.part(0), own.cancelledAt(body.time)).then(body);
  }

  private static List<Double> times(End end, String name) {
    return end.events.stream().filter(e -> e.name.equals(name)).map(Event::time).sorted().toList();
  }

  /** A function is called, and makes the program. */
  private static End call(Program p, At at) {
    return end("", at.made).noting("call", p).then(run(p, at));
  }

  /** The first's value, unless the second does not succeed. */
  private static End keeping(End first, End second) {
    return second.isValue() ? second.then(first) : first.then(second);
  }

  private static End joined(List<End> ends) {
    return ends.stream().reduce(End::then).orElseThrow();
  }

  private static End end(String result, double time) {
    return new End(result, time, List.of());
  }
}
