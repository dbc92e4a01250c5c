package dev.pronto.parity.process;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Pollable;
import dev.pronto.RetryPolicy;
import dev.pronto.Running;
import dev.pronto.Schedulers;
import dev.pronto.Tasks;
import dev.pronto.parity.random.Soak;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.teavm.jso.JSBody;

/** Programs that need a process of their own, to limit its heap or to see it exit. */
public final class Programs {
  private static final Duration HOUR = Duration.ofHours(1);

  private Programs() {}

  /** Takes the engine, the program's name and its size, and prints its result. */
  public static void main(String[] args) {
    if (args[1].equals("install")) {
      System.out.println(install(Integer.parseInt(args[2])));
      return;
    }
    boolean onJvm = args[0].equals("JVM");
    Async<Void> program =
        Async.defer(() -> named(args[1], Integer.parseInt(args[2]), onJvm))
            .flatMap(result -> Async.run(() -> System.out.println(result)));
    if (onJvm) {
      program.block();
    } else {
      program.startAndForget();
    }
  }

  private static Async<?> named(String name, int size, boolean onJvm) {
    return switch (name) {
      case "flatMap loop" -> flatMapLoop(0, size);
      case "catchAll loop" -> catchAllLoop(0, size, new IOException("again"));
      case "iterate" -> repeat(size, Programs::pending);
      case "await loop" -> awaitLoop(size);
      case "Each" -> each(size);
      case "retry" -> retry(size);
      case "races" -> races(size);
      case "timeouts" -> repeat(size, () -> Async.yieldNow().timeout(HOUR));
      case "selector rounds" -> selectorRounds(size);
      case "forks" -> Async.scoped(scope -> repeat(size, () -> scope.fork(Programs::pending)));
      case "yield once" -> Async.yieldNow().as(size);
      case "end early" -> endEarly(size);
      case "observe late" -> observeLate(size);
      case "drop failed handles" -> dropFailedHandles(size, onJvm);
      case "overflow" -> repeat(size, Programs::overflow);
      case "leave work" ->
          Async.run(Programs::leaveWork).andThen(Async.sleep(Duration.ofMillis(1))).as(size);
      case "soak" ->
          Soak.run(Duration.ofSeconds(size), onJvm ? Programs::jvmHeap : () -> (long) nodeHeap())
              .as(size);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Async<Integer> flatMapLoop(int turn, int turns) {
    return turn == turns
        ? Async.succeed(turn)
        : pending().flatMap(none -> flatMapLoop(turn + 1, turns));
  }

  private static Async<Integer> catchAllLoop(int turn, int turns, Exception again) {
    return turn == turns
        ? Async.succeed(turn)
        : pending()
            .andThen(Async.<Integer>fail(again))
            .catchAll(e -> catchAllLoop(turn + 1, turns, again));
  }

  /** A wait that is answered after it has begun, without a trip through the host. */
  private static Async<Void> pending() {
    return new Pollable<>() {
      private boolean asked;

      @Override
      public Async<Void> poll(Runnable onComplete) {
        if (asked) {
          return Async.done();
        }
        asked = true;
        onComplete.run();
        return this;
      }
    };
  }

  private static Async<Integer> repeat(int turns, Callable<Async<?>> turn) {
    return Async.iterate(0, n -> n < turns, n -> turn.call().as(n + 1));
  }

  private static Async<Integer> awaitLoop(int turns) {
    return Async.async(
        () -> {
          int turn = 0;
          for (; turn < turns; turn++) {
            pending().await();
          }
          return turn;
        });
  }

  private static Async<Integer> each(int items) {
    var seen = new AtomicInteger();
    Iterable<Integer> numbers = Collections.nCopies(items, 0);
    return Each.forEach(numbers, i -> pending().map(none -> seen.incrementAndGet()))
        .map(done -> seen.get());
  }

  private static Async<Integer> retry(int attempts) {
    var calls = new AtomicInteger();
    Async<Integer> again = Async.fail(new IOException("again"));
    return Async.retry(
        RetryPolicy.forever(),
        () ->
            pending()
                .andThen(calls.incrementAndGet() < attempts ? again : Async.succeed(attempts)));
  }

  /** Races against each kind of signal that a program may keep for its whole life. */
  private static Async<Integer> races(int races) {
    var completer = new Completer<Void>();
    Async<Void> shared = completer.map(none -> null);
    Running<Void> handle = shared.start();
    List<Async<Void>> signals = List.of(completer, shared, handle);
    return repeat(
            races,
            () -> Async.firstOf(List.of(signals.get(0), signals.get(1), signals.get(2), pending())))
        .tap(count -> Async.run(() -> completer.succeed(null)).andThen(handle));
  }

  private static Async<Integer> selectorRounds(int rounds) {
    AsyncSelector<Void> selector =
        Async.selector(List.of(new Completer<Void>(), pending(), pending()));
    return repeat(
            rounds,
            () ->
                selector
                    .select()
                    .flatMap(
                        won -> Async.run(() -> selector.replace(won.index(), Programs::pending))))
        .ensuring(selector::shutdown);
  }

  /** Operations that succeed, fail or are cancelled while their one-hour timers are set. */
  private static Async<Integer> endEarly(int operations) {
    List<Completer<String>> sources =
        Stream.generate(Completer<String>::new).limit(operations).toList();
    List<Running<String>> runs =
        sources.stream().map(source -> source.timeout(HOUR).start()).toList();
    var failure = new IOException("failed");
    return Async.sleep(Duration.ofMillis(20))
        .flatMap(
            waited -> {
              for (int i = 0; i < operations; i++) {
                switch (i % 3) {
                  case 0 -> sources.get(i).succeed("done");
                  case 1 -> sources.get(i).fail(failure);
                  default -> runs.get(i).cancel();
                }
              }
              return Tasks.joinAll(runs).map(List::size);
            });
  }

  private static Async<Integer> observeLate(int result) {
    Running<Void> slow = Async.sleep(Duration.ofMillis(100)).start();
    Running<Integer> failing =
        Async.sleep(Duration.ofMillis(10))
            .andThen(Async.<Integer>fail(new IOException("early")))
            .start();
    return slow.andThen(failing.catchAll(e -> Async.succeed(result)));
  }

  private static Async<Integer> dropFailedHandles(int handles, boolean onJvm) {
    var heard = new AtomicInteger();
    if (onJvm) {
      Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> heard.incrementAndGet());
    } else {
      countConsoleErrors();
    }
    IntSupplier reports = onJvm ? heard::get : () -> consoleErrors();
    for (int i = 0; i < handles; i++) {
      dropAFailingHandle();
    }
    return Async.iterate(
            0,
            reported -> reported < handles,
            reported ->
                Async.attempt(() -> onJvm ? jvmHeap() : nodeHeap())
                    .andThen(Async.yieldNow())
                    .map(turn -> reports.getAsInt()))
        .timeout(Duration.ofSeconds(30));
  }

  /** In JavaScript each stack trace here holds the function, which holds the handle. */
  private static void dropAFailingHandle() {
    var handle = new AtomicReference<Running<?>>();
    var stored = new Completer<Void>();
    handle.set(
        stored
            .map(
                none -> {
                  var failure =
                      new IOException("dropped " + handle.get(), new IOException("cause"));
                  failure.addSuppressed(new IOException("suppressed"));
                  throw failure;
                })
            .start());
    stored.succeed(null);
  }

  @JSBody(script = "globalThis.errors = 0; console.error = () => { globalThis.errors++; };")
  private static native void countConsoleErrors();

  @JSBody(script = "return globalThis.errors;")
  private static native int consoleErrors();

  /**
   * Recursion over settled values, which runs out of stack inside the library, and does so before
   * the classes that handle a failure have been initialised.
   */
  private static Async<Void> overflow() {
    var cleaned = new AtomicInteger();
    return Async.defer(Programs::recurse)
        .zip(Async.never().onCancel(() -> Async.run(cleaned::incrementAndGet)))
        .ensuring(() -> Async.run(cleaned::incrementAndGet))
        .timeout(HOUR)
        .start()
        .foldCause(failure -> failure, value -> new AssertionError("no overflow"))
        .flatMap(
            failure ->
                failure instanceof StackOverflowError && cleaned.get() == 2
                    ? Async.done()
                    : Async.fail(new AssertionError(cleaned + " finalizers ran", failure)));
  }

  private static Async<Void> recurse() {
    return Async.<Void>promise(completer -> completer.succeed(null))
        .flatMap(none -> recurse())
        .<Void, Void>zipWith(Async.done(), (a, b) -> null)
        .ensuring(Async::done)
        .timeout(HOUR);
  }

  /** Only a thread that is inside no run sees the default, so this is called from {@code main}. */
  private static long install(int hours) {
    var virtual = new TestScheduler();
    Schedulers.install(virtual);
    Async.sleep(Duration.ofHours(hours)).block();
    assertThrows(IllegalStateException.class, () -> Schedulers.install(new TestScheduler()));
    return virtual.now().toHours();
  }

  private static void leaveWork() {
    Async.sleep(HOUR).startAndForget();
    Async.start(() -> Async.never().block());
  }

  private static long jvmHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  @JSBody(script = "gc(); return process.memoryUsage().heapUsed;")
  private static native double nodeHeap();
}
