package dev.pronto.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import dev.pronto.jvm.JvmScheduler;
import dev.pronto.spi.Scheduler;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * Hand-offs of plain data on real hardware and JIT compilers, which reorder what a model checker
 * keeps in order. An outcome that is not listed fails its test.
 */
public final class PublicationStress {
  /** Runs steps on the actor that wakes them, so no queue adds an order of its own. */
  private static final Scheduler INLINE = JvmScheduler.on(Runnable::run);

  private static final int PENDING = -1;

  private PublicationStress() {}

  private static int valueOf(Async<Integer> async) {
    return async.isSettled() ? async.block() : PENDING;
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"-1", "1"},
      expect = ACCEPTABLE,
      desc = "Pending, or settled with the write seen.")
  public static class SettledCompleter {
    private final Completer<Void> source = new Completer<>();
    private int note;

    @Actor
    public void produce() {
      note = 1;
      source.succeed(null);
    }

    @Actor
    public void look(I_Result result) {
      result.r1 = source.isSettled() ? note : PENDING;
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "3", expect = ACCEPTABLE, desc = "The step ran, and saw both threads' writes.")
  public static class StartAgainstSettle {
    private final Completer<Void> source = new Completer<>();
    private int beforeStart;
    private int beforeInput;
    private final Async<Integer> sum = source.map(none -> beforeStart + beforeInput);
    private Running<Integer> run;

    @Actor
    public void consume() {
      beforeStart = 1;
      run = sum.start(INLINE);
    }

    @Actor
    public void produce() {
      beforeInput = 2;
      source.succeed(null);
    }

    @Arbiter
    public void check(I_Result result) {
      result.r1 = valueOf(run);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "2, 2, 2", expect = ACCEPTABLE, desc = "Each function ran once, and both saw it.")
  public static class TwoDriversOnOneChain {
    private int calls;
    private final Async<Integer> shared =
        Async.defer(() -> Async.succeed(calls++)).map(ignored -> calls++);
    private Running<Integer> first;
    private Running<Integer> second;

    @Actor
    public void driveFirst() {
      first = shared.map(ignored -> calls).start(INLINE);
    }

    @Actor
    public void driveSecond() {
      second = shared.map(ignored -> calls).start(INLINE);
    }

    @Arbiter
    public void check(III_Result result) {
      result.r1 = valueOf(first);
      result.r2 = valueOf(second);
      result.r3 = calls;
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "2", expect = ACCEPTABLE, desc = "The last poll saw the writes before both wakes.")
  public static class TwoWakes {
    private int left;
    private int right;
    private Runnable waker;
    private final Running<Integer> run =
        new Pollable<Integer>() {
          @Override
          public Async<Integer> poll(Runnable onComplete) {
            waker = onComplete;
            return left + right == 2 ? Async.succeed(2) : this;
          }
        }.start(INLINE);

    @Actor
    public void wakeLeft() {
      left = 1;
      waker.run();
    }

    @Actor
    public void wakeRight() {
      right = 1;
      waker.run();
    }

    @Arbiter
    public void check(I_Result result) {
      result.r1 = valueOf(run);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "The value was delivered.")
  @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "The hook ran, and saw the canceller's write.")
  public static class CancelAgainstSettle {
    private final Completer<Integer> source = new Completer<>();
    private final Running<Integer> run = source.start(INLINE);
    private int beforeCancel;
    private int seenByHook;

    public CancelAgainstSettle() {
      source.whenCancelled(() -> seenByHook += beforeCancel);
    }

    @Actor
    public void cancel() {
      beforeCancel = 1;
      run.cancel();
    }

    @Actor
    public void produce() {
      source.succeed(1);
    }

    @Arbiter
    public void check(II_Result result) {
      result.r1 = run.state() == Running.State.CANCELLED ? 0 : valueOf(run);
      result.r2 = seenByHook;
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "1", expect = ACCEPTABLE, desc = "The receiver saw the sender's write.")
  public static class SendAgainstReceive {
    private final Channel<Boolean> channel = Channel.bounded(1);
    private int note;
    private Running<Integer> run;

    @Actor
    public void send() {
      note = 1;
      channel.trySend(true);
    }

    @Actor
    public void receive() {
      run = channel.receive().map(ignored -> note).start(INLINE);
    }

    @Arbiter
    public void check(I_Result result) {
      result.r1 = valueOf(run);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "No update was lost, and the permit is back.")
  public static class Mutex {
    private final AsyncSemaphore mutex = new AsyncSemaphore(1);
    private int count;

    @Actor
    public void first() {
      mutex.withPermit(() -> Async.succeed(count++)).start(INLINE);
    }

    @Actor
    public void second() {
      mutex.withPermit(() -> Async.succeed(count++)).start(INLINE);
    }

    @Arbiter
    public void check(II_Result result) {
      result.r1 = count;
      result.r2 = mutex.available();
    }
  }
}
