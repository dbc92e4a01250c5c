package dev.pronto.examples.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.examples.search.jvm.JdkHttp;
import dev.pronto.examples.search.jvm.SearchService;
import dev.pronto.examples.search.jvm.ShopSite;
import dev.pronto.examples.search.jvm.WebServer;
import dev.pronto.testing.TestScheduler;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The JVM service, over real sockets. */
@Timeout(120)
class SearchServiceTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);

  private final Http client = new JdkHttp();
  @AutoClose private final HeldShops shops = new HeldShops();

  @AutoClose private final WebServer service = SearchService.start(0, shops.site.origin(), PATIENT);

  @Test
  void answersInJsonDespiteAFlakyShopAndABrokenOne() {
    var calls = new AtomicInteger();
    shops
        .site
        .shop("harbour")
        .behave(query -> Async.when(calls.incrementAndGet() == 1, this::fail));
    shops.site.shop("birch").behave(query -> fail());

    assertEquals(
        new JsonObject(
            """
            {"query": "café t",
             "products": [{"name": "Café table cloth", "cents": 2250, "shop": "harbour"}],
             "missing": [{"shop": "birch", "reason": "failed"}]}
            """),
        new JsonObject(get("/search?q=Caf%C3%A9+t").block().body()));
    assertEquals(2, calls.get());
  }

  @Test
  void badRequestsAreExplained() {
    assertEquals(400, get("/search").block().status());
    assertEquals(404, get("/elsewhere").block().status());
    assertEquals(404, client.get(shops.site.origin() + "/shops/nobody").block().status());
  }

  @Test
  void aPortThatIsTakenIsExplained() {
    int taken = URI.create(service.origin()).getPort();

    var refused = assertThrows(IllegalStateException.class, () -> new ShopSite(taken));
    assertEquals("Cannot listen on port " + taken + ". Choose another.", refused.getMessage());
  }

  @Test
  void aTimeoutAbortsTheExchange() throws Exception {
    Async<Http.Reply> request = client.get(shops.site.origin() + "/shops/birch?q=held");
    shops.awaitHeld(1);

    assertThrows(TimedOutException.class, () -> request.timeout(Duration.ofMillis(1)).block());
    shops.awaitAborted(1);
  }

  @Test
  void theDeadlineAbortsEachShopsRequest() throws Exception {
    try (var scheduler = new TestScheduler()) {
      var search = new ProductSearch(new HttpShops(client, shops.site.origin()), PATIENT);
      Running<Results> results = scheduler.start(() -> search.search("held"));
      scheduler.runUntilIdle();
      shops.awaitHeld(3);

      scheduler.advance(PATIENT);
      shops.awaitAborted(3);
      assertEquals(
          List.of("timed out", "timed out", "timed out"),
          results.block().missing().stream().map(Results.Missing::reason).toList());
    }
  }

  @Test
  void aClientThatHangsUpAbortsTheRequestsMadeForIt() throws Exception {
    Running<Http.Reply> request = get("/search?q=held").start();
    shops.awaitHeld(3);

    request.cancel();
    shops.awaitAborted(3);
  }

  @Test
  void holdsAThousandRequestsWithAHandfulOfThreads() throws Exception {
    int count = 1000;
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    List<Async<Http.Reply>> requests = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      requests.add(get("/search?q=held" + i));
    }
    shops.awaitHeld(count * Shops.NAMES.size());

    // The common pool has a thread for each core, whatever the load.
    List<Thread> added =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && !(thread instanceof ForkJoinWorkerThread))
            .toList();
    assertTrue(added.size() <= 5, added::toString);
    shops.release();
    List<Http.Reply> replies = Async.collectAll(requests).block();
    for (int i = 0; i < count; i++) {
      assertEquals(
          "{\"query\":\"held" + i + "\",\"products\":[],\"missing\":[]}", replies.get(i).body());
    }
  }

  private Async<Http.Reply> get(String path) {
    return client.get(service.origin() + path);
  }

  private Async<Void> fail() {
    return Async.fail(new IOException());
  }
}
