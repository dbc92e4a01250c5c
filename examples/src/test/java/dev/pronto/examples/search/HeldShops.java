package dev.pronto.examples.search;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.examples.search.jvm.ShopSite;
import java.util.concurrent.Semaphore;

/** Real shops that answer at once, except that they hold every query that begins with "held". */
final class HeldShops implements AutoCloseable {
  final ShopSite site = new ShopSite(0);

  private final Completer<Void> gate = new Completer<>();
  private final Semaphore held = new Semaphore(0);
  private final Semaphore aborted = new Semaphore(0);

  HeldShops() {
    for (String shop : Shops.NAMES) {
      site.shop(shop).behave(query -> query.startsWith("held") ? hold() : Async.done());
    }
  }

  /** A behaviour that keeps a request until {@link #release}, or until the client aborts it. */
  Async<?> hold() {
    held.release();
    return gate.onCancel(() -> Async.run(aborted::release));
  }

  void release() {
    gate.succeed(null);
  }

  void awaitHeld(int requests) throws InterruptedException {
    assertTrue(held.tryAcquire(requests, 60, SECONDS), () -> "Held: " + held.availablePermits());
  }

  void awaitAborted(int requests) throws InterruptedException {
    assertTrue(
        aborted.tryAcquire(requests, 30, SECONDS), () -> "Aborted: " + aborted.availablePermits());
  }

  @Override
  public void close() {
    site.close();
  }
}
