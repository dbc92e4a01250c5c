package dev.pronto.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import dev.pronto.jvm.JvmAsync;
import dev.pronto.testing.TestScheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of jvm-interop.md and from-completablefuture.md. */
@Timeout(60)
class JvmInteropTest {
  private final CompletableFuture<String> order = new CompletableFuture<>();

  private CompletableFuture<String> findUser(int id) {
    return CompletableFuture.completedFuture("user " + id);
  }

  private CompletableFuture<String> lastOrder(String user) {
    return user.equals("user 1") ? CompletableFuture.completedFuture("a teapot") : order;
  }

  // region: from-future-before
  CompletableFuture<String> describeWithStages(int id) {
    return findUser(id)
        .thenCompose(
            user ->
                lastOrder(user)
                    .orTimeout(1, TimeUnit.SECONDS)
                    .thenApply(item -> user + " bought " + item)
                    .exceptionally(
                        e -> {
                          if (e.getCause() instanceof TimeoutException) {
                            return user;
                          }
                          throw new CompletionException(e.getCause());
                        }));
  }

  // endregion

  // region: from-future-after
  Async<String> describe(int id) {
    return Async.async(
        () -> {
          String user = JvmAsync.fromOwnedStage(findUser(id)).await();
          try {
            Async<String> item = JvmAsync.fromOwnedStage(lastOrder(user));
            return user + " bought " + item.timeout(Duration.ofSeconds(1)).await();
          } catch (TimedOutException e) {
            return user;
          }
        });
  }

  // endregion

  // region: jvm-interop-export
  CompletableFuture<String> describeForOldCallers(int id) {
    return JvmAsync.toCompletableFuture(describe(id));
  }

  // endregion

  // region: jvm-interop-blocking
  Async<String> read(Path file) {
    return JvmAsync.blocking(() -> Files.readString(file));
  }

  // endregion

  @Test
  void bothStylesGiveTheSameAnswer() {
    assertEquals("user 1 bought a teapot", describeWithStages(1).join());
    assertEquals("user 1 bought a teapot", describeForOldCallers(1).join());
  }

  @Test
  void stagesFallBackAfterATimeoutAndCancelNothing() {
    CompletableFuture<String> described = describeWithStages(2);
    order.completeExceptionally(new TimeoutException());

    assertEquals("user 2", described.join());
    assertFalse(order.isCancelled());
  }

  @Test
  void theBlockFallsBackAfterATimeoutAndCancelsTheOrder() {
    try (var scheduler = new TestScheduler()) {
      assertEquals("user 2", scheduler.run(() -> describe(2)));
    }
    assertTrue(order.isCancelled());
  }

  @Test
  void readsAFile(@TempDir Path directory) throws Exception {
    assertEquals("text", read(Files.writeString(directory.resolve("note"), "text")).block());
  }
}
