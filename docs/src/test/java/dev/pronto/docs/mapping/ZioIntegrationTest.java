package dev.pronto.docs.mapping;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Either;
import dev.pronto.Running;
import dev.pronto.concurrent.Channel;
import dev.pronto.harness.Engine;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import dev.pronto.js.JsAsync;
import dev.pronto.jvm.JvmAsync;
import dev.pronto.stream.AsyncStream;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;

/**
 * Counterparts of the examples in ZIO Blocks' "Integration Points", "Platform Support" and "Using
 * Async with Streams".
 */
class ZioIntegrationTest {
  private static CompletableFuture<String> label(CompletableFuture<Integer> stock) {
    return JvmAsync.toCompletableFuture(
        JvmAsync.fromCompletionStage(stock)
            .map(count -> count + " left")
            .catching(IOException.class, e -> Async.succeed("ask in the shop")));
  }

  @Test
  void aFutureGoesInAndComesOutWithItsFailureUnwrapped() {
    assertEquals("4 left", label(CompletableFuture.completedFuture(4)).join());

    var stock = new CompletableFuture<Integer>();
    CompletableFuture<String> label = label(stock.thenApply(count -> count));
    stock.completeExceptionally(new IOException());
    assertEquals("ask in the shop", label.join());
  }

  @ParityTest(on = {Engine.NODE, Engine.CHROMIUM, Engine.FIREFOX})
  void aPromiseGoesInAndComesOut(Later later) {
    Async<String> in =
        JsAsync.<JSString>fromPromise(JSPromise.resolve(JSString.valueOf("tea")))
            .map(JSString::stringValue);
    JSPromise<JSString> out = JsAsync.toPromise(in.map(text -> JSString.valueOf(text + "pot")));
    later.await(
        JsAsync.<JSString>fromPromise(out)
            .flatMap(text -> Async.run(() -> assertEquals("teapot", text.stringValue()))));
  }

  @Test
  void leavingATryCancelsTheHandleWhileABodyThatHasBegunRunsOn() throws InterruptedException {
    var begun = new CountDownLatch(1);
    var release = new CountDownLatch(1);
    var ended = new CountDownLatch(1);
    Running<String> watcher =
        Async.start(
            () -> {
              begun.countDown();
              release.await();
              ended.countDown();
              return "dropped";
            });
    try (watcher) {
      begun.await();
    }
    assertThrows(CancellationException.class, watcher::block);
    release.countDown();
    assertTrue(ended.await(30, SECONDS));
  }

  @Test
  void aStartedBodyRunsOnANamedDaemonThread() {
    Thread thread = Async.start(Thread::currentThread).block();
    assertTrue(thread.isDaemon());
    assertTrue(thread.getName().startsWith("pronto-eval-"), thread.getName());
  }

  @ParityTest(on = {Engine.NODE, Engine.CHROMIUM, Engine.FIREFOX})
  void blockCannotWaitInJavaScript() {
    var reply = new Completer<String>();
    var refusal = assertThrows(IllegalStateException.class, reply::block);
    assertTrue(refusal.getMessage().contains("JavaScript cannot block"));
    reply.succeed("late");
    assertEquals("late", reply.block());
  }

  @ParityTest
  void aStreamsTypedErrorIsALeftAndItsDefectIsAFailure() {
    try (var scheduler = new TestScheduler()) {
      AsyncStream<String, Integer> depths = AsyncStream.of(4, 9);
      assertEquals(new Either.Right<>(List.of(4, 9)), scheduler.run(depths::runCollect));
      assertEquals(
          new Either.Left<>("dry"),
          scheduler.run(() -> depths.flatMap(depth -> AsyncStream.fail("dry")).runCollect()));
      assertThrows(
          IOException.class,
          () -> scheduler.run(() -> depths.runForEach(depth -> Async.fail(new IOException()))));
    }
  }

  @ParityTest
  void aCallbackFeedsAStreamThroughAChannel() {
    try (var scheduler = new TestScheduler()) {
      Channel<String> keys = Channel.bounded(2);
      assertEquals(
          List.of(true, true, false), List.of("a", "b", "c").stream().map(keys::trySend).toList());
      keys.close();
      assertEquals(
          new Either.Right<>(List.of("a", "b")),
          scheduler.run(() -> AsyncStream.fromChannel(keys).runCollect()));
    }
  }
}
