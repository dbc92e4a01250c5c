package dev.pronto.parity.random;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Each;
import dev.pronto.Running;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Mixed work on the default scheduler: random programs under random timeouts, each also racing one
 * signal that outlives them all. It fails if memory grows or an open is not matched by a close.
 */
public final class Soak {
  private static final int PERIODS = 10;
  private static final int BATCH = 256;
  private static final int AT_ONCE = 64;

  /** A program that takes this long has hung. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Room for what a compiler adds to the heap as it warms up. */
  private static final long GROWTH_ALLOWED = 3 << 20;

  private final LongSupplier liveBytes;
  private final Completer<String> signal = new Completer<>();
  private final AtomicLong opened = new AtomicLong();
  private final List<Long> samples = new ArrayList<>();
  private int programs;

  private Soak(LongSupplier liveBytes) {
    this.liveBytes = liveBytes;
  }

  /** Soaks for the given time; {@code liveBytes} collects garbage and measures the heap. */
  public static Async<Void> run(Duration length, LongSupplier liveBytes) {
    var soak = new Soak(liveBytes);
    List<Integer> periods = IntStream.rangeClosed(1, PERIODS).boxed().toList();
    return Each.forEach(periods, period -> soak.period(length.toNanos() / PERIODS))
        .flatMap(done -> Async.run(soak::assertFlat));
  }

  private Async<Void> period(long nanos) {
    long end = System.nanoTime() + nanos;
    return Async.iterate(true, more -> more, more -> batch().map(done -> System.nanoTime() < end))
        .flatMap(done -> Async.run(this::sample));
  }

  private Async<?> batch() {
    List<Integer> seeds = IntStream.range(programs, programs + BATCH).boxed().toList();
    programs += BATCH;
    return Each.mapPar(seeds, AT_ONCE, this::watch);
  }

  private Async<Void> watch(int seed) {
    Running<Void> run = runOne(seed).start();
    return run.timeout(PATIENCE)
        .mapError(
            failure ->
                new AssertionError(
                    "seed " + seed + ", " + run + ": " + Program.random(seed), failure));
  }

  private Async<Void> runOne(int seed) {
    Program program = Program.random(seed).withQuietCleanup();
    var execution = new Execution(delay -> Duration.ofMillis(delay % 3), () -> 0);
    Async<String> limited =
        Async.defer(() -> execution.build(program))
            .timeout(Duration.ofMillis(new Dice(seed).roll(8)))
            .foldCause(Results::of, value -> value);
    return Async.firstOf(List.of(limited, signal))
        .timeout(Duration.ofHours(1))
        .flatMap(result -> Async.run(() -> check(program, execution, result)));
  }

  private void check(Program program, Execution execution, String result) {
    execution.assertSound();
    assertTrue(result.equals(Results.TIMED_OUT) || Possible.allows(program, result), result);
    opened.addAndGet(execution.opened());
  }

  private void sample() {
    long bytes = liveBytes.getAsLong();
    samples.add(bytes);
    System.out.println(
        programs + " programs, " + opened + " opened and closed, " + bytes / 1024 + " KB live");
  }

  private void assertFlat() {
    long early = Collections.max(samples.subList(0, PERIODS / 2));
    long last = samples.get(PERIODS - 1);
    assertTrue(last <= early + GROWTH_ALLOWED, () -> "The heap grew: " + samples);
    assertTrue(opened.get() > 0);
  }
}
