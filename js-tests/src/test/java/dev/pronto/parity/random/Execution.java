package dev.pronto.parity.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Cancelable;
import dev.pronto.Each;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Pollable;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.Selected;
import dev.pronto.Tasks;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of a {@link Program} on the library, and what must hold of it whatever the timing. */
final class Execution {
  private final IntFunction<Duration> scale;
  private final LongSupplier clock;

  // Steps may run on many threads, and the JavaScript class library has no concurrent queue.
  private final List<String> trace = Collections.synchronizedList(new ArrayList<>());
  private final List<Throwable> cleanupFailures = Collections.synchronizedList(new ArrayList<>());
  private final List<Throwable> handled = Collections.synchronizedList(new ArrayList<>());
  private final AtomicInteger opened = new AtomicInteger();
  private final AtomicInteger closed = new AtomicInteger();

  /** Waits for {@code scale} of each delay, and stamps events with the time on {@code clock}. */
  Execution(IntFunction<Duration> scale, LongSupplier clock) {
    this.scale = scale;
    this.clock = clock;
  }

  Async<String> build(Program program) {
    return build(program, Async.succeed(Model.NOTHING_SHARED));
  }

  List<String> trace() {
    return new ArrayList<>(trace);
  }

  int opened() {
    return opened.get();
  }

  /** Checks what holds from the moment that the program has ended. */
  void assertSound() {
    assertEquals(opened.get(), closed.get(), "opened and closed");
    List<String> events =
        trace().stream().map(event -> event.substring(0, event.indexOf('@'))).toList();
    assertEquals(
        new HashSet<>(events).size(), events.size(), () -> "something ran twice: " + events);
    assertFalse(events.stream().anyMatch(event -> event.startsWith("broken")), events::toString);
  }

  /** Rule 19: each cleanup failure reached the program, the caller or the reporter. */
  void assertNoCleanupFailureVanished(Outcome<?> outcome, List<Throwable> reported) {
    List<Throwable> seen = new ArrayList<>(handled);
    seen.addAll(reported);
    if (outcome instanceof Outcome.Failed<?> failed) {
      seen.add(failed.cause());
    }
    for (int i = 0; i < seen.size(); i++) {
      Stream.of(seen.get(i).getSuppressed()).filter(e -> !seen.contains(e)).forEach(seen::add);
    }
    for (Throwable failure : cleanupFailures) {
      assertTrue(seen.contains(failure), () -> "vanished: " + failure.getMessage());
    }
  }

  private Async<String> build(Program p, Async<String> shared) {
    IntFunction<Async<String>> part = index -> build(p.part(index), shared);
    IntFunction<Async<String>> called = index -> part.apply(note("call", p.part(index), index));
    List<Integer> indexes = IntStream.range(0, p.parts().size()).boxed().toList();
    Supplier<List<Async<String>>> parts = () -> indexes.stream().map(part::apply).toList();
    Supplier<List<Running<String>>> started = () -> parts.get().stream().map(Async::start).toList();
    Duration delay = scale.apply(p.delay());
    String value = Results.value(p);
    return switch (p.op()) {
      case SUCCEED -> Async.succeed(value);
      case FAIL -> Async.fail(failure(p));
      case SLEEP -> Async.sleep(delay).as(value);
      case SLEEP_AND_FAIL -> Async.sleep(delay).andThen(Async.fail(failure(p)));
      case YIELD -> Async.yieldNow().as(value);
      case CALLBACK -> callback(p, delay);
      case POLL -> new Polled(p, delay);
      case BODY -> Async.start(() -> value);
      case SHARED -> shared;
      case MAP -> part.apply(0).map(v -> note("map", p, Results.mapped(v)));
      case THROW -> part.apply(0).map(v -> raise(note("map", p, failure(p))));
      case RECOVER ->
          part.apply(0).foldCause(e -> note("map", p, Results.mapped(handle(e))), v -> v);
      case MAP_ERROR -> part.apply(0).mapError(e -> note("map", p, replace(e, failure(p))));
      case DEFER -> Async.defer(() -> called.apply(0));
      case UNCANCELABLE -> part.apply(0).uncancelable();
      case TIMEOUT -> part.apply(0).timeout(delay);
      case FLAT_MAP -> part.apply(0).flatMap(v -> called.apply(1));
      case TAP -> part.apply(0).tap(v -> called.apply(1));
      case CATCH_ALL -> part.apply(0).catchAll(e -> called.apply(replace(e, 1)));
      case AND_THEN -> part.apply(0).andThen(part.apply(1));
      case AND_ALSO -> part.apply(0).andAlso(part.apply(1));
      case ENSURING -> open(part.apply(0)).ensuring(() -> close(cleanup(p, called.apply(1))));
      case ON_CANCEL -> part.apply(0).onCancel(() -> close(open(cleanup(p, called.apply(1)))));
      case USING ->
          Async.using(
              part.apply(0).map(this::open), r -> called.apply(1), r -> close(called.apply(2)));
      case AWAIT_LOOP -> awaitInLoop(indexes, called);
      case AWAIT_CATCH -> awaitInCatch(part.apply(0), called);
      case AWAIT_FINALLY -> awaitInFinally(part.apply(0), called);
      case RETRY -> {
        var attempts = new AtomicInteger();
        RetryPolicy policy = RetryPolicy.attempts(indexes.size()).when(e -> replace(e, true));
        yield Async.retry(
            p.id() % 2 == 0 ? policy.backoff(delay, delay) : policy,
            () -> called.apply(attempts.getAndIncrement()));
      }
      case ITERATE ->
          Async.iterate(
                  List.<String>of(),
                  done -> done.size() < indexes.size(),
                  done ->
                      called
                          .apply(done.size())
                          .map(v -> Stream.concat(done.stream(), Stream.of(v)).toList()))
              .map(List::toString);
      case EACH -> Each.map(indexes, called::apply).map(List::toString);
      case ZIP -> part.apply(0).zipWith(part.apply(1), (a, b) -> List.of(a, b).toString());
      case COLLECT_ALL -> Async.collectAll(parts.get()).map(List::toString);
      case SELECT -> Async.select(part.apply(0), part.apply(1)).map(Execution::eitherSide);
      case FIRST_OF -> Async.firstOf(parts.get());
      case FIRST_SUCCESS_OF -> Async.firstSuccessOf(parts.get());
      case MAP_PAR -> Each.mapPar(indexes, 2, part::apply).map(List::toString);
      case SCOPED ->
          Async.scoped(
              scope -> {
                scope.fork(() -> part.apply(1));
                scope.fork(() -> part.apply(2));
                return part.apply(0);
              });
      case SELECTOR -> {
        AsyncSelector<String> selector = Async.selector(parts.get());
        yield selector.select().map(Selected::value).ensuring(selector::shutdown);
      }
      case JOIN_ALL ->
          owning(
              started.get(),
              all ->
                  Tasks.joinAll(all)
                      .map(ends -> ends.stream().map(Results::of).toList().toString()));
      case RACE -> owning(started.get(), all -> Tasks.race(List.copyOf(all)).flatMap(all::get));
      case ANY ->
          owning(
              started.get(),
              all ->
                  Tasks.any(List.copyOf(all))
                      .flatMap(
                          i -> i.isPresent() ? all.get(i.getAsInt()) : Async.fail(failure(p))));
      case RACE_FIRST -> Tasks.raceFirst(started.get()).flatMap(this::fromOutcome);
      case ANY_FIRST -> Tasks.anyFirst(started.get());
      case MUTEX -> inTurns(p, called);
      case CHANNEL -> throughChannel(parts.get());
      case SHARE -> build(p.part(1), Async.defer(() -> called.apply(0)));
      case SHARE_STARTED ->
          owning(List.of(part.apply(0).start()), all -> build(p.part(1), all.get(0)));
    };
  }

  private static Async<String> awaitInLoop(List<Integer> indexes, IntFunction<Async<String>> part) {
    return Async.async(
        () -> {
          List<String> values = new ArrayList<>();
          for (int index : indexes) {
            values.add(part.apply(index).await());
          }
          return values.toString();
        });
  }

  private Async<String> awaitInCatch(Async<String> first, IntFunction<Async<String>> part) {
    return Async.async(
        () -> {
          try {
            return first.await();
          } catch (Throwable failure) {
            return part.apply(replace(failure, 1)).await();
          }
        });
  }

  private Async<String> awaitInFinally(Async<String> first, IntFunction<Async<String>> part) {
    return Async.async(
        () -> {
          try {
            return open(first).await();
          } catch (Exception failure) {
            throw replace(failure, failure); // Java drops it if the finally clause fails.
          } finally {
            close(part.apply(1)).await();
          }
        });
  }

  private Async<String> inTurns(Program p, IntFunction<Async<String>> part) {
    var mutex = new AsyncSemaphore(1);
    var holders = new AtomicInteger();
    IntFunction<Async<String>> turn =
        index ->
            mutex.withPermit(
                () -> {
                  require(holders.getAndIncrement() == 0, "exclusion", p);
                  return part.apply(index).ensuring(() -> Async.run(holders::decrementAndGet));
                });
    return Async.collectAll(List.of(turn.apply(0), turn.apply(1)))
        .map(List::toString)
        .ensuring(() -> Async.run(() -> require(mutex.available() == 1, "permit", p)));
  }

  private static Async<String> throughChannel(List<Async<String>> parts) {
    Channel<Selected<String>> channel = Channel.bounded(1);
    IntFunction<Async<Void>> send =
        index -> parts.get(index).flatMap(v -> channel.send(new Selected<>(index, v)));
    return Async.zip(send.apply(0), send.apply(1), channel.receive(), channel.receive())
        .map(
            all ->
                Stream.of(all.third(), all.fourth())
                    .sorted(Comparator.comparingInt(Selected::index))
                    .map(Selected::value)
                    .toList()
                    .toString());
  }

  /** Uses the handles, then cancels and joins them and looks at how they ended. */
  private Async<String> owning(
      List<Running<String>> handles, Function<List<Running<String>>, Async<String>> use) {
    return use.apply(handles)
        .ensuring(
            () -> {
              handles.forEach(Running::cancel);
              return Tasks.joinAll(handles)
                  .flatMap(
                      ends ->
                          Each.forEach(
                              ends, end -> fromOutcome(end).foldCause(this::handle, v -> v)));
            });
  }

  /** A callback API: its timer runs from the call, and cancelling aborts it. */
  private Async<String> callback(Program p, Duration delay) {
    return Async.promise(
        completer -> {
          Cancelable timer = timer(delay, () -> completer.succeed(Results.value(p)));
          completer.whenCancelled(() -> note("cancel", p, timer).cancel());
        });
  }

  /** Fires unless it is cancelled, even if the scheduler has begun to reject tasks. */
  private static Cancelable timer(Duration delay, Runnable fire) {
    Running<Void> timer = Async.sleep(delay).start();
    timer.onSettled(
        outcome -> {
          if (!(outcome instanceof Outcome.Cancelled)) {
            fire.run();
          }
        });
    return timer;
  }

  /** A source whose timer runs from its first poll, and which checks the driver's protocol. */
  private final class Polled extends Pollable<String> {
    private final Program program;
    private final Duration delay;
    private final AtomicBoolean busy = new AtomicBoolean();
    private volatile boolean due;
    // Plain fields, because the driver orders all calls of poll and cancel.
    private Cancelable timer;
    private boolean ended;

    Polled(Program program, Duration delay) {
      this.program = program;
      this.delay = delay;
    }

    @Override
    public Async<String> poll(Runnable onComplete) {
      enter();
      if (timer == null) {
        timer = timer(delay, () -> fire(onComplete));
      }
      ended = due;
      Async<String> result = ended ? Async.succeed(Results.value(program)) : this;
      busy.set(false);
      return result;
    }

    private void fire(Runnable onComplete) {
      due = true;
      onComplete.run();
    }

    @Override
    public void cancel() {
      enter();
      ended = true;
      note("cancel", program, timer == null ? Cancelable.noop() : timer).cancel();
      busy.set(false);
    }

    private void enter() {
      require(!busy.getAndSet(true) && !ended, "protocol", program);
    }
  }

  /** A throw could be caught by the program, so a broken promise goes into the trace. */
  private void require(boolean holds, String promise, Program p) {
    if (!holds) {
      note("broken " + promise, p, "");
    }
  }

  private <A> A note(String event, Program p, A result) {
    trace.add(event + " " + p.id() + "@" + clock.getAsLong());
    return result;
  }

  private <A> A open(A resource) {
    opened.incrementAndGet();
    return resource;
  }

  /** Counts only once the cleanup is over, which it never is if it is wrongly cancelled. */
  private Async<String> close(Async<String> cleanup) {
    return cleanup
        .either()
        .flatMap(end -> Async.succeed(closed.incrementAndGet()).andThen(cleanup));
  }

  private Async<String> cleanup(Program p, Async<String> finalizer) {
    return finalizer.mapError(
        e -> {
          var failure = new IOException("cleanup of " + p.id());
          cleanupFailures.add(failure);
          return replace(e, failure);
        });
  }

  private String handle(Throwable failure) {
    handled.add(failure);
    return Results.of(failure);
  }

  private <A> A replace(Throwable failure, A replacement) {
    handled.add(failure);
    return replacement;
  }

  private static IOException failure(Program p) {
    return new IOException(Results.failure(p));
  }

  private static String raise(IOException failure) throws IOException {
    throw failure;
  }

  private static String eitherSide(Either<String, String> winner) {
    return winner instanceof Either.Left<String, String> left
        ? left.value()
        : ((Either.Right<String, String>) winner).value();
  }

  private Async<String> fromOutcome(Outcome<String> outcome) {
    return outcome instanceof Outcome.Failed<String> failed
        ? Async.fail(replace(failed.cause(), failed.cause()))
        : Async.succeed(Results.of(outcome));
  }
}
