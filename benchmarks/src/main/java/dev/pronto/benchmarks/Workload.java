package dev.pronto.benchmarks;

import com.google.common.util.concurrent.SettableFuture;
import dev.pronto.Completer;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** What the workloads share. Every benchmark method must give the answer of {@link #plain}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@Warmup(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@org.openjdk.jmh.annotations.Measurement(
    iterations = 5,
    time = 200,
    timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // The benchmarks set these fields before they read them.
public abstract class Workload {
  /** Resumes a run on the thread that wakes it, as the peers do. */
  public static final Scheduler SAME_THREAD = JvmScheduler.on(Runnable::run);

  /** Not final, so that the JIT cannot work the answer out beforehand. */
  Value seed = new Value(7);

  // Promises are stored here, since the JIT removes the locking of one that does not escape.
  Completer<Value> completer;
  CompletableFuture<Value> future;
  UniEmitter<? super Value> emitter;
  MonoSink<Value> sink;
  Promise<Value> promise;
  SettableFuture<Value> settable;

  // Mutiny and Reactor are read by subscribing, which is cheaper than their blocking reads.
  Value delivered;

  @SuppressWarnings("UnnecessaryLambda") // Made once, so that no benchmark pays for it.
  private final Consumer<Value> deliver = value -> delivered = value;

  /** Gives the answer with no library. */
  public abstract Value plain();

  final Uni<Value> pendingUni() {
    return Uni.createFrom().emitter(made -> emitter = made);
  }

  final Mono<Value> pendingMono() {
    return Mono.create(made -> sink = made);
  }

  final void subscribe(Uni<Value> uni) {
    var unused = uni.subscribe().with(deliver);
  }

  final void subscribe(Mono<Value> mono) {
    var unused = mono.subscribe(deliver);
  }
}
