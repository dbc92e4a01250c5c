package dev.pronto.examples.search;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.examples.search.Results.Missing;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * The shared logic, in virtual time. Closing the scheduler fails a test that leaves work behind.
 */
class ProductSearchTest {
  @AutoClose private final TestScheduler scheduler = new TestScheduler();

  /** What a shop does before it answers. By default it takes 100 ms. */
  private final Map<String, Supplier<Async<?>>> behaviour = new HashMap<>();

  private final List<String> asked = new ArrayList<>();
  private final List<String> aborted = new ArrayList<>();
  private final List<String> shown = new ArrayList<>();
  private final ProductSearch search = new ProductSearch(this::find, ofSeconds(1));
  private final SearchBox box = new SearchBox(search, results -> shown.add(results.query()));

  private Async<List<Product>> find(String shop, String query) {
    String request = shop + " " + query;
    asked.add(request + " at " + scheduler.now().toMillis());
    return behaviour
        .getOrDefault(shop, () -> Async.sleep(ofMillis(100)))
        .get()
        .as(List.of(new Product(query, 10 - shop.length(), shop)))
        .onCancel(() -> Async.run(() -> aborted.add(request)));
  }

  @Test
  void asksEveryShopAtOnceAndListsTheCheapestFirst() {
    Results results = run(" Lamp ");

    assertEquals(List.of("birch lamp at 0", "harbour lamp at 0", "quarry lamp at 0"), asked);
    assertEquals(List.of("harbour", "quarry", "birch"), shops(results));
    assertEquals(ofMillis(100), scheduler.now());
  }

  @Test
  void blankTextAsksNobody() {
    assertEquals(new Results("", List.of(), List.of()), run("  "));
    assertEquals(List.of(), asked);
  }

  // region: search-test
  @Test
  void aSlowShopIsAbortedAtTheDeadlineAndTheRestAreShown() {
    behaviour.put("quarry", Async::never);

    Results results = scheduler.run(() -> search.search("lamp"));

    assertEquals(ofSeconds(1), scheduler.now());
    assertEquals(List.of("quarry lamp"), aborted);
    assertEquals(List.of(new Missing("quarry", "timed out")), results.missing());
    assertEquals(2, results.products().size());
  }

  // endregion

  @Test
  void aFlakyShopIsAskedAgainAfterAPause() {
    behaviour.put("birch", () -> asked.size() == 1 ? Async.fail(new IOException()) : Async.done());

    assertEquals(3, run("lamp").products().size());
    assertEquals(List.of("birch lamp at 0", "birch lamp at 100"), askedOf("birch"));
  }

  @Test
  void aBrokenShopGetsThreeTriesAndABadRequestOne() {
    behaviour.put("birch", () -> Async.fail(new IOException()));
    behaviour.put("quarry", () -> Async.fail(new IllegalStateException()));

    assertEquals(
        List.of(new Missing("birch", "failed"), new Missing("quarry", "failed")),
        run("lamp").missing());
    assertEquals(
        List.of("birch lamp at 0", "birch lamp at 100", "birch lamp at 300"), askedOf("birch"));
    assertEquals(1, askedOf("quarry").size());
  }

  @Test
  void theDeadlineCoversRetries() {
    behaviour.put("birch", () -> Async.sleep(ofMillis(600)).andThen(Async.fail(new IOException())));

    assertEquals(List.of(new Missing("birch", "timed out")), run("lamp").missing());
    assertEquals(ofSeconds(1), scheduler.now());
  }

  @Test
  void wholeAnswersAreCachedForAWhile() {
    Results first = run("lamp");
    scheduler.advance(ResultCache.LIFETIME.minusMillis(1));
    assertSame(first, run("LAMP"));
    assertEquals(3, asked.size());

    scheduler.advance(ofMillis(1));
    assertEquals(first, run("lamp"));
    assertEquals(6, asked.size());
  }

  @Test
  void partialAnswersAreNotCached() {
    behaviour.put("quarry", Async::never);
    run("lamp");
    behaviour.clear();

    assertEquals(List.of(), run("lamp").missing());
  }

  @Test
  void theCacheForgetsItsOldestAnswerWhenFull() {
    for (int i = 0; i <= ResultCache.CAPACITY; i++) {
      run("query " + i);
    }
    asked.clear();

    run("query 1");
    assertEquals(0, asked.size());
    run("query 0");
    assertEquals(3, asked.size());
  }

  @Test
  void shopsAreAskedOnlyOnceTypingPauses() {
    type("l", 199);
    type("la", 199);
    type("lamp", 300);

    assertEquals(List.of("birch lamp at 598"), askedOf("birch"));
    assertEquals(List.of("lamp"), shown);
  }

  @Test
  void aKeystrokeAbortsTheRequestsInFlight() {
    type("la", 250);
    type("lamp", 300);

    assertEquals(List.of("birch la", "harbour la", "quarry la"), aborted);
    assertEquals(List.of("lamp"), shown);
  }

  @Test
  void anAnswerThatArrivesWithAKeystrokeIsNotShown() {
    var lastAnswer = new Completer<String>();
    behaviour.put("quarry", () -> lastAnswer);
    type("la", 500);

    lastAnswer.succeed("ready");
    type("lamp", 300);
    assertEquals(List.of("lamp"), shown);
  }

  @Test
  void cancellingTheBoxShowsNothingMore() {
    type("lamp", 250);
    box.cancel();
    scheduler.advance(ofSeconds(5));

    assertEquals(3, aborted.size());
    assertEquals(List.of(), shown);
  }

  @Test
  void aThrowFromShowIsReportedAndAnAbandonedSearchIsNot() {
    var bug = new IllegalStateException();
    var broken =
        new SearchBox(
            search,
            results -> {
              throw bug;
            });
    for (String text : List.of("la", "lamp")) {
      scheduler.start(() -> Async.run(() -> broken.type(text)));
    }
    scheduler.advance(ofMillis(300));

    assertEquals(List.of(bug), scheduler.reported());
  }

  @Test
  void repliesAreParsedAndOnlyServerErrorsAreWorthRetrying() {
    assertEquals(
        List.of(new Product("Pestle & mortar", 4500, "birch"), new Product("Mug", 5, "birch")),
        reply(200, "4500 Pestle & mortar\n5 Mug\n").block());
    assertEquals(List.of(), reply(200, "").block());
    assertThrows(IOException.class, reply(503, "")::block);
    assertThrows(IllegalStateException.class, reply(404, "")::block);
    assertThrows(IllegalStateException.class, reply(200, "4500 Cut sho")::block);
  }

  private static Async<List<Product>> reply(int status, String body) {
    return new HttpShops(url -> Async.succeed(new Http.Reply(status, body)), "").find("birch", "q");
  }

  private Results run(String text) {
    return scheduler.run(() -> search.search(text));
  }

  private void type(String text, int thenWaitMillis) {
    scheduler.start(() -> Async.run(() -> box.type(text)));
    scheduler.advance(ofMillis(thenWaitMillis));
  }

  private List<String> askedOf(String shop) {
    return asked.stream().filter(request -> request.startsWith(shop)).toList();
  }

  private static List<String> shops(Results results) {
    return results.products().stream().map(Product::shop).toList();
  }
}
