package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Outcome;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import dev.pronto.spi.Scheduler;
import dev.pronto.stream.AsyncStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The semaphore, the channel and the stream, with cancels that race on real threads. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamThreadsTest {
  private final ExecutorService pool = Executors.newFixedThreadPool(4);
  private final ExecutorService callers = Executors.newCachedThreadPool();
  private final Scheduler scheduler = JvmScheduler.on(pool);

  @AfterEach
  void stopThreads() {
    pool.shutdownNow();
    callers.shutdownNow();
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  private Async<Integer> onPool(int value) {
    return Async.promise(promise -> pool.execute(() -> promise.succeed(value)));
  }

  /** Starts {@code work} and, half the time, cancels it at some point in its course. */
  private <A> Outcome<A> perhapsCancelled(Async<A> work, Random random) {
    Running<A> run = work.start(scheduler);
    if (random.nextBoolean()) {
      for (int turns = random.nextInt(1 << random.nextInt(14)); turns > 0; turns--) {
        Thread.onSpinWait();
      }
      run.cancel();
    }
    Outcome<A> outcome = run.outcome().block();
    assertFalse(outcome instanceof Outcome.Failed, outcome::toString);
    return outcome;
  }

  @Test
  void everyElementIsReceivedOnceAndInItsSendersOrder() throws Exception {
    int each = 2_000;
    Channel<Integer> channel = Channel.bounded(2);
    List<Callable<List<Integer>>> workers = new ArrayList<>();
    for (int id = 0; id < 3; id++) {
      List<Integer> values = range(id * each, (id + 1) * each);
      Random sending = new Random(id);
      Random receiving = new Random(-id - 1);
      workers.add(
          () -> {
            for (int value : values) {
              while (perhapsCancelled(channel.send(value), sending) instanceof Outcome.Cancelled) {
                // A cancelled send added nothing, so sending again makes no duplicate.
              }
            }
            return List.of();
          });
      workers.add(
          () -> {
            List<Integer> got = new ArrayList<>();
            while (got.size() < each) {
              if (perhapsCancelled(channel.receive(), receiving)
                  instanceof Outcome.Succeeded<Integer> received) {
                got.add(received.value());
              }
            }
            return got;
          });
    }
    List<Integer> all = new ArrayList<>();
    for (Future<List<Integer>> worker : callers.invokeAll(workers)) {
      int[] latest = {-1, -1, -1};
      for (int value : worker.get()) {
        assertTrue(value > latest[value / each]);
        latest[value / each] = value;
        all.add(value);
      }
    }
    assertEquals(range(0, 3 * each), all.stream().sorted().toList());
  }

  @Test
  void permitsAreNeverExceededOrLost() throws Exception {
    AsyncSemaphore semaphore = new AsyncSemaphore(2);
    AtomicInteger inside = new AtomicInteger();
    Callable<Async<Integer>> work =
        () -> {
          assertTrue(inside.incrementAndGet() <= 2);
          return onPool(1).ensuring(() -> Async.succeed(inside.decrementAndGet()));
        };
    List<Callable<Void>> workers = new ArrayList<>();
    for (int id = 0; id < 6; id++) {
      Random random = new Random(id);
      workers.add(
          () -> {
            for (int turn = 0; turn < 2_000; turn++) {
              perhapsCancelled(semaphore.withPermit(work), random);
            }
            return null;
          });
    }
    for (Future<Void> worker : callers.invokeAll(workers)) {
      worker.get();
    }
    assertEquals(0, inside.get());
    assertEquals(2, semaphore.available());
  }

  @Test
  void aLongLineOfRunsOnADirectExecutorDrainsInConstantStack() {
    Scheduler direct = JvmScheduler.on(Runnable::run);
    AsyncSemaphore mutex = new AsyncSemaphore(1);
    Completer<Integer> gate = new Completer<>();
    List<Async<Integer>> runs = new ArrayList<>();
    for (int i = 0; i < 50_000; i++) {
      runs.add(mutex.withPermit(() -> gate).start(direct));
    }
    gate.succeed(1);
    assertEquals(50_000, Async.collectAll(runs).block().size());
  }

  @Test
  void mapParKeepsOrderAndMergeAllKeepsEveryElement() {
    List<Integer> values = range(0, 20_000);
    var ordered = AsyncStream.fromIterable(values).mapAsync(this::onPool).mapPar(8, this::onPool);
    assertEquals(new Either.Right<>(values), ordered.runCollect().start(scheduler).block());

    var parts =
        AsyncStream.fromIterable(range(0, 200))
            .map(
                n ->
                    AsyncStream.fromIterable(range(n * 100, n * 100 + 100))
                        .mapPar(2, this::onPool));
    var merged = AsyncStream.mergeAll(5, parts).runCollect().start(scheduler).block();
    assertEquals(
        values, ((Either.Right<Object, List<Integer>>) merged).value().stream().sorted().toList());
  }

  @Test
  void aCancelFromAnotherThreadLeavesNothingOpen() {
    AtomicInteger open = new AtomicInteger();
    Callable<Async<Integer>> close = () -> onPool(0).map(n -> open.decrementAndGet());
    AsyncStream<Object, Integer> inner =
        AsyncStream.using(
            () -> onPool(0).map(n -> open.incrementAndGet()),
            resource ->
                AsyncStream.of(1, 2, 3)
                    .mapPar(2, n -> onPool(open.incrementAndGet()).ensuring(close)),
            resource -> close.call());
    Random random = new Random(1);
    for (int round = 0; round < 1_500; round++) {
      Completer<Void> underWay = new Completer<>();
      int cancelAt = random.nextInt(9);
      Running<?> run =
          AsyncStream.mergeAll(2, List.of(inner, inner, inner))
              .runFold(
                  0, (count, n) -> count == cancelAt && underWay.succeed(null) ? -99 : count + 1)
              .start(scheduler);
      underWay.block();
      run.cancelAndJoin().block();
      assertEquals(0, open.get());
      assertFalse(run.outcome().block() instanceof Outcome.Failed);
    }
  }

  @Test
  void aPublisherOfTheJdkIsImportedWhole() {
    List<Integer> values = range(0, 10_000);
    var publisher = new SubmissionPublisher<Integer>(pool, 8);
    AsyncStream<Void, Integer> stream =
        AsyncStream.fromPublisher(
            subscriber -> {
              publisher.subscribe(subscriber);
              callers.execute(
                  () -> {
                    values.forEach(publisher::submit);
                    publisher.close();
                  });
            });
    assertEquals(new Either.Right<>(values), stream.runCollect().block());
  }
}
