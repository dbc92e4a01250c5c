package dev.pronto.benchmarks;

import static com.google.common.util.concurrent.MoreExecutors.directExecutor;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Completer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Promise;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** Prints the heap that a started, waiting task holds: its promise, one step and its handle. */
public final class Heap {
  /** The options under which a collection leaves no dead object in the heap. */
  public static final List<String> JVM_OPTIONS =
      List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB");

  private static final int TASKS = 200_000;

  private final Object[] promises = new Object[TASKS];
  private final Object[] handles = new Object[TASKS];

  private Heap() {}

  public static void main(String[] args) {
    for (Library library : Library.values()) {
      if (library != Library.PLAIN) {
        System.out.println(
            new Measurement("Heap", library.method, new Heap().perTask(library)).line());
      }
    }
  }

  @SuppressWarnings("ReachabilityFenceUsage") // Nothing is measured after a throw.
  private double perTask(Library library) {
    start(library, 0); // Loads the library.
    long before = used();
    for (int i = 1; i < TASKS; i++) {
      start(library, i);
    }
    long after = used();
    Reference.reachabilityFence(this);
    return (after - before) / (TASKS - 1.0);
  }

  private void start(Library library, int i) {
    handles[i] =
        switch (library) {
          case PRONTO ->
              keep(i, new Completer<Value>()).map(v -> v.step(1)).start(Workload.SAME_THREAD);
          case COMPLETABLE_FUTURE ->
              keep(i, new CompletableFuture<Value>()).thenApply(v -> v.step(1));
          case MUTINY ->
              Uni.createFrom()
                  .<Value>emitter(made -> keep(i, made))
                  .map(v -> v.step(1))
                  .subscribe()
                  .with(v -> {});
          case REACTOR -> Mono.<Value>create(made -> keep(i, made)).map(v -> v.step(1)).subscribe();
          case VERTX -> keep(i, Promise.<Value>promise()).future().map(v -> v.step(1));
          case GUAVA ->
              Futures.transform(
                  keep(i, SettableFuture.<Value>create()), v -> v.step(1), directExecutor());
          case PLAIN -> throw new IllegalArgumentException("Plain code cannot wait.");
        };
  }

  private <P> P keep(int i, P promise) {
    promises[i] = promise;
    return promise;
  }

  private static long used() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
