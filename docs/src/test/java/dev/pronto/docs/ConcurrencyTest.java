package dev.pronto.docs;

import static dev.pronto.docs.Delays.after;
import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.AsyncSelector;
import dev.pronto.Each;
import dev.pronto.Running;
import dev.pronto.Selected;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The snippets of concurrency.md. */
class ConcurrencyTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final List<String> log = new ArrayList<>();

  @ParityTest
  void zipsOverlapAndMapParIsBounded() {
    List<String> items = List.of("tea", "rice", "salt", "oil", "flour");
    // region: concurrency-all
    Async<Integer> pair = price("tea").zipWith(price("rice"), Integer::sum);
    Async<List<Integer>> all = Each.mapPar(items, 2, item -> price(item)); // two at a time
    // endregion
    try (scheduler) {
      assertEquals(7, scheduler.run(() -> pair));
      assertEquals(millis(100), scheduler.now());
      assertEquals(List.of(3, 4, 4, 3, 5), scheduler.run(() -> all));
      assertEquals(millis(100 + 300), scheduler.now());
    }
  }

  // region: concurrency-hedge
  Async<String> hedged(String key) {
    Async<String> backup = Async.sleep(Duration.ofMillis(50)).flatMap(slept -> ask("mirror", key));
    return Async.firstSuccessOf(List.of(ask("primary", key), backup));
  }

  // endregion

  @ParityTest
  void theMirrorIsAskedOnlyIfThePrimaryIsSlow() {
    try (scheduler) {
      assertEquals("primary", scheduler.run(() -> hedged("hot")));
      assertEquals(List.of("ask primary"), log);
      assertEquals("mirror", scheduler.run(() -> hedged("cold")));
      assertEquals(List.of("ask primary", "ask primary", "ask mirror", "cancel primary"), log);
    }
  }

  // region: concurrency-scope
  Async<String> exportWithHeartbeat() {
    return Async.scoped(
        scope -> {
          Running<Void> heartbeat = scope.fork(() -> beatForever());
          return export().ensuring(heartbeat::cancelAndJoin);
        });
  }

  // endregion

  @ParityTest
  void theHeartbeatEndsWithTheExport() {
    try (scheduler) {
      assertEquals("exported", scheduler.run(this::exportWithHeartbeat));
      assertEquals(List.of("beat", "beat"), log);
    }
  }

  // region: concurrency-selector
  Async<List<String>> firstMessages(List<String> feeds, int count) {
    return Async.async(
        () -> {
          AsyncSelector<String> selector = Async.selector(feeds.stream().map(this::next).toList());
          try {
            List<String> messages = new ArrayList<>();
            while (messages.size() < count) {
              Selected<String> won = selector.select().await();
              messages.add(won.value());
              selector.replace(won.index(), () -> next(feeds.get(won.index())));
            }
            return messages;
          } finally {
            selector.shutdown().await();
          }
        });
  }

  // endregion

  @ParityTest
  void aSelectorMergesFeeds() {
    try (scheduler) {
      assertEquals(
          List.of("fast", "fast", "slow", "fast"),
          scheduler.run(() -> firstMessages(List.of("fast", "slow"), 4)));
    }
  }

  private Async<String> next(String feed) {
    return after(feed.equals("fast") ? 10 : 25, feed);
  }

  private static Async<String> export() {
    return after(250, "exported");
  }

  private Async<Void> beatForever() {
    return after(100, "beat").map(log::add).flatMap(added -> beatForever());
  }

  private Async<String> ask(String server, String key) {
    log.add("ask " + server);
    return after(server.equals("primary") && key.equals("cold") ? 900 : 20, server)
        .onCancel(() -> Async.run(() -> log.add("cancel " + server)));
  }

  private static Async<Integer> price(String item) {
    return after(100, item.length());
  }
}
