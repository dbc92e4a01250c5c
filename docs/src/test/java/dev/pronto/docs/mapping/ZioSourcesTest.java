package dev.pronto.docs.mapping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.CompletionHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counterparts of the examples in ZIO Blocks' "Custom Suspension". */
class ZioSourcesTest {
  private final TestScheduler scheduler = new TestScheduler();
  private int polls;

  @ParityTest
  void aPollableThatWakesItselfIsPolledUntilItAnswers() {
    var kettle =
        new Pollable<String>() {
          @Override
          public Async<String> poll(Runnable onComplete) {
            if (++polls == 5) {
              return Async.succeed("boiled");
            }
            onComplete.run();
            return this;
          }
        };
    assertEquals("boiled", kettle.block());
    assertEquals(5, polls);
  }

  /** Looks at a parcel's status once a minute. */
  private final class Parcel extends Pollable<String> {
    private final List<String> statuses;

    Parcel(String... statuses) {
      this.statuses = List.of(statuses);
    }

    @Override
    public Async<String> poll(Runnable onComplete) {
      String status = statuses.get(polls++);
      if (status.equals("in transit")) {
        Async.sleep(Duration.ofMinutes(1)).start().onSettled(slept -> onComplete.run());
        return this;
      }
      return status.equals("lost") ? Async.fail(new IOException(status)) : Async.succeed(status);
    }
  }

  @ParityTest
  void aPollableArrangesItsOwnNextLook() {
    try (scheduler) {
      var parcel = new Parcel("in transit", "in transit", "delivered");
      assertEquals(9, scheduler.run(() -> parcel.map(String::length)));
      assertEquals(Duration.ofMinutes(2), scheduler.now());
    }
  }

  @ParityTest
  void aPollableFailsLikeAnyOtherValue() {
    try (scheduler) {
      var parcel = new Parcel("in transit", "lost");
      assertEquals("lost", scheduler.run(() -> parcel.foldCause(Throwable::getMessage, s -> "")));
    }
  }

  @ParityTest
  void aReplacementIsPolledWithoutAWake() {
    var forwarding =
        new Pollable<String>() {
          @Override
          public Async<String> poll(Runnable onComplete) {
            return new Parcel("delivered");
          }
        };
    assertEquals("delivered", forwarding.block());
  }

  @ParityTest
  void cancellationReachesThePollableOnceAndEndsThePolling() {
    var aborts = new AtomicInteger();
    var waker = new AtomicReference<Runnable>();
    var recording =
        new Pollable<byte[]>() {
          @Override
          public Async<byte[]> poll(Runnable onComplete) {
            polls++;
            waker.set(onComplete);
            return this;
          }

          @Override
          public void cancel() {
            aborts.incrementAndGet();
          }
        };
    try (scheduler) {
      Running<byte[]> running = recording.start(scheduler);
      scheduler.runUntilIdle();
      running.cancel();
      running.cancel();
      scheduler.runUntilIdle();
      waker.get().run();
    }
    assertEquals(1, aborts.get());
    assertEquals(1, polls);
  }

  @ParityTest
  void theFirstAnswerToACompleterStands() {
    var vote = new Completer<String>();
    assertSame(vote, vote.peek());
    assertTrue(vote.succeed("aye"));
    assertFalse(vote.succeed("nay"));
    assertFalse(vote.fail(new IOException()));
    assertEquals("aye", vote.peek().block());
  }

  @ParityTest
  void aPromiseThatItsSetupCompletesIsSettled() {
    assertTrue(Async.<String>promise(c -> c.succeed("cached")).isSettled());
  }

  @Test
  void anotherThreadCompletesAPromise() {
    assertEquals(
        "aye", Async.<String>promise(c -> new Thread(() -> c.succeed("aye")).start()).block());
  }

  @Test
  void aCompletionHandlerIsBridgedByHandOrByPromise(@TempDir Path folder) throws IOException {
    try (var file = AsynchronousFileChannel.open(Files.writeString(folder.resolve("f"), "12345"))) {
      var byHand = new Completer<Integer>();
      file.read(ByteBuffer.allocate(64), 0, byHand, new Settle());
      assertEquals(5, byHand.peek().block());

      Async<Integer> promised =
          Async.promise(c -> file.read(ByteBuffer.allocate(64), 2, c, new Settle()));
      assertEquals(3, promised.block());
    }
  }

  private static final class Settle implements CompletionHandler<Integer, Completer<Integer>> {
    @Override
    public void completed(Integer count, Completer<Integer> completer) {
      completer.succeed(count);
    }

    @Override
    public void failed(Throwable cause, Completer<Integer> completer) {
      completer.fail(cause);
    }
  }
}
