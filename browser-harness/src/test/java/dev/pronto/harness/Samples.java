package dev.pronto.harness;

import static dev.pronto.harness.Engine.CHROMIUM;
import static dev.pronto.harness.Engine.FIREFOX;
import static dev.pronto.harness.Engine.JVM;
import static dev.pronto.harness.Engine.NODE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.microsoft.playwright.Page;
import dev.pronto.Async;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestMethodOrder;
import org.teavm.jso.JSBody;

/** Tests for the tests of the harness to launch. The build does not run them directly. */
final class Samples {
  private Samples() {}

  static class Verdicts {
    @ParityTest
    void passes() {
      assertEquals(2, Async.succeed(1).map(x -> x + 1).block());
    }

    @ParityTest
    void passesLater(Later later) {
      later.await(Async.sleep(Duration.ofMillis(1)));
    }

    @ParityTest
    void wrongValue() {
      assertEquals("none", Engine.current().label());
    }

    @ParityTest
    void wrongValueLater(Later later) {
      later.await(Async.done());
      later.await(Async.sleep(Duration.ofMillis(1)).andThen(Async.defer(() -> wrongSum())));
      later.await(Async.done());
    }

    private static Async<Void> wrongSum() {
      return Async.run(() -> assertEquals(3, 1 + 1));
    }

    @ParityTest
    void sameTrace(Later later) {
      later.sameAsOnJvm("one");
    }

    @ParityTest(on = NODE)
    void differentTrace(Later later) {
      later.sameAsOnJvm(Engine.current().label());
    }

    @ParityTest
    void forgetsToAwait(Later later) {}

    @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
    void uncaughtError() {
      throwFromTimer();
    }

    @ParityTest(on = {NODE, CHROMIUM, FIREFOX})
    void unhandledRejection() {
      reject();
    }

    @ParityTest(on = NODE)
    void throwsAString() {
      throwString();
    }

    @ParityTest(on = NODE)
    void exits() {
      exit();
    }

    @ParityTest(on = NODE)
    void checksBounds() {
      int[] one = new int[1];
      assertThrows(IndexOutOfBoundsException.class, () -> one[one.length] = 1);
    }

    // The bundle builds only if tests that are not meant for JavaScript stay out of it.
    @ParityTest(on = JVM)
    void usesTheJdk() {
      assertEquals(1, CompletableFuture.completedFuture(1).join());
    }
  }

  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class Hangs {
    @ParityTest(timeoutSeconds = 1)
    void neverCompletes(Later later) {
      later.await(Async.never());
    }

    @ParityTest(timeoutSeconds = 1)
    void spins() {
      while (!Thread.currentThread().isInterrupted()) {
        // Only the JVM can be interrupted.
      }
    }

    @ParityTest
    void thenPasses(Later later) {
      later.await(Async.yieldNow());
    }
  }

  static class NotPortable {
    @ParityTest(on = NODE)
    void usesTheJdk() {
      assertEquals(1, CompletableFuture.completedFuture(1).join());
    }
  }

  static class LifeCycle {
    @BeforeEach
    void setUp() {}

    @ParityTest
    void any() {}
  }

  static class Pages {
    @BrowserTest
    void passes(Page page) {
      assertEquals(2, page.evaluate("1 + 1"));
    }

    @BrowserTest
    void pageError(Page page) {
      page.setContent("<script>throw new Error('from the page')</script>");
    }
  }

  /** Says what becomes of a browser test on this process's PATH. */
  static class MissingBrowser {
    public static void main(String[] args) {
      System.out.println(Launched.verdictsOf(Pages.class));
    }
  }

  @JSBody(script = "setTimeout(() => { throw new Error('from a timer'); });")
  private static native void throwFromTimer();

  @JSBody(script = "Promise.reject(new Error('nobody listens'));")
  private static native void reject();

  @JSBody(script = "throw 'only a string';")
  private static native void throwString();

  @JSBody(script = "process.exit(7);")
  private static native void exit();
}
