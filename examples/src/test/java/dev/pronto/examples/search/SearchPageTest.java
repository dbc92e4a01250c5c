package dev.pronto.examples.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Page;
import dev.pronto.Async;
import dev.pronto.examples.search.jvm.ShopSite;
import dev.pronto.harness.BrowserTest;
import java.util.List;

/** The page, as a person uses it. */
class SearchPageTest {
  /** Long enough that only a keystroke ever cancels a request. */
  private static final String PATIENT = "/?deadline=120000";

  @BrowserTest
  void typingOnAbortsTheOldRequestsAndTheirAnswerNeverShows(Page page) throws Exception {
    try (var shops = new HeldShops()) {
      for (String shop : List.of("harbour", "quarry")) {
        shops.site.shop(shop).behave(query -> Async.when(query.equals("la"), shops::hold));
      }
      page.navigate(shops.site.origin() + PATIENT);
      page.evaluate(
          """
          () => {
            window.everShown = [];
            const answer = document.getElementById('answer');
            new MutationObserver(() => everShown.push(answer.firstChild.textContent))
                .observe(answer, {childList: true});
          }
          """);

      page.locator("#query").fill("la");
      shops.awaitHeld(2);
      awaitCount(page, ".answered", 1);
      assertEquals(2, page.locator(".running").count());
      page.keyboard().press("m");
      shops.awaitAborted(2);
      shops.release();

      awaitCount(page, ".products li", 7);
      assertEquals(List.of("7 products for “lam”"), page.evaluate("everShown"));
      assertEquals(List.of("harbourla", "quarryla"), texts(page, ".cancelled .label"));
      assertEquals(4, page.locator(".answered").count());
      assertEquals("Lamp oil, one litreharbour€9.90", texts(page, ".products li").get(0));
    }
  }

  @BrowserTest
  void theDeadlineAbortsASlowShop(Page page) throws Exception {
    try (var shops = new HeldShops()) {
      page.navigate(shops.site.origin() + "/?deadline=2000");
      page.locator("#query").fill("held");

      shops.awaitHeld(3);
      shops.awaitAborted(3);
      awaitCount(page, ".missing", 3);
      assertEquals(
          "birch timed out, so its products are not listed.", texts(page, ".missing").get(0));
      assertEquals(3, page.locator(".cancelled").count());
    }
  }

  @BrowserTest
  void shopsCanBeMadeFlakyOrBroken(Page page) {
    try (var site = new ShopSite(0)) {
      page.navigate(site.origin() + PATIENT);
      page.locator("select[name=birch]").selectOption("down");
      page.locator("select[name=harbour]").selectOption("flaky");
      awaitCount(page, "select:enabled", 3);
      page.locator("#query").fill("mug");

      awaitCount(page, ".products li", 2);
      assertEquals(
          List.of("birch failed, so its products are not listed."), texts(page, ".missing"));
      assertEquals(3 + 1, page.locator(".failed").count());

      page.reload();
      awaitCount(page, "select:enabled", 3);
      assertEquals("flaky", page.locator("select[name=harbour]").inputValue());
    }
  }

  @BrowserTest
  void whatIsTypedStaysText(Page page) {
    try (var shops = new HeldShops()) {
      page.navigate(shops.site.origin() + PATIENT);
      page.locator("#query").fill("<b>é & ü</b>");
      awaitCount(page, "#answer[aria-busy=false]", 1);

      assertEquals(List.of("0 products for “<b>é & ü</b>”"), texts(page, ".summary"));
      assertEquals(0, page.locator("b").count());
      page.locator("#query").fill("pestle & m");
      awaitCount(page, ".products li", 1);
    }
  }

  private static void awaitCount(Page page, String selector, int count) {
    page.waitForFunction(
        "([selector, count]) => document.querySelectorAll(selector).length === count",
        List.of(selector, count));
  }

  private static List<String> texts(Page page, String selector) {
    return page.locator(selector).allTextContents();
  }
}
