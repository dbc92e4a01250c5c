package dev.pronto.docs;

import static dev.pronto.docs.Delays.millis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Pollable;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** The snippets of custom-sources.md. */
class CustomSourcesTest {
  private final TestScheduler scheduler = new TestScheduler();
  private final Dialler dialler = new Dialler();

  // region: sources-promise
  Async<Line> connect(String host) {
    return Async.promise(
        completer -> {
          Attempt attempt =
              dialler.dial(
                  host,
                  line -> {
                    if (!completer.succeed(line)) {
                      line.close(); // cancelled meanwhile, so the line is still ours
                    }
                  },
                  completer::fail);
          completer.whenCancelled(attempt::abort);
        });
  }

  // endregion

  @ParityTest
  void aCallbackSettlesThePromise() {
    Async<Line> connected = connect("shop");
    var line = new Line();
    dialler.last.onLine.accept(line);
    assertSame(line, connected.block());
    assertFalse(line.closed);

    Async<Line> refused = connect("shop");
    dialler.last.onFailure.accept(new IOException("refused"));
    assertThrows(IOException.class, refused::block);
  }

  @ParityTest
  void aTimeoutAbortsAndALateLineIsClosed() {
    try (scheduler) {
      assertThrows(
          TimedOutException.class, () -> scheduler.run(() -> connect("shop").timeout(millis(5))));
      assertTrue(dialler.last.aborted);
      var late = new Line();
      dialler.last.onLine.accept(late);
      assertTrue(late.closed);
    }
  }

  // region: sources-pollable
  static final class NextFrame extends Pollable<String> {
    private final Port port;

    NextFrame(Port port) {
      this.port = port;
    }

    @Override
    public Async<String> poll(Runnable onComplete) {
      port.setListener(onComplete); // before the read, or a frame could arrive unnoticed
      String frame = port.tryRead();
      if (frame == null) {
        return this;
      }
      port.setListener(null);
      return Async.succeed(frame);
    }

    @Override
    public void cancel() {
      port.setListener(null);
    }
  }

  // endregion

  @ParityTest
  void aPollableTakesAFrameOnlyIfItCompletes() {
    try (scheduler) {
      var port = new Port();
      assertThrows(
          TimedOutException.class,
          () -> scheduler.run(() -> new NextFrame(port).timeout(millis(5))));
      assertNull(port.listener);

      Running<String> read = scheduler.start(() -> new NextFrame(port));
      scheduler.runUntilIdle();
      port.frames.add("hello");
      port.listener.run();
      assertEquals("hello", scheduler.run(() -> read));
      assertNull(port.listener);
    }
  }

  private int looks;

  // region: sources-interval
  Async<Void> untilBuilt(String build) {
    return Async.async(
        () -> {
          while (!isBuilt(build).await()) {
            Async.sleep(Duration.ofSeconds(5)).await();
          }
          return null;
        });
  }

  // endregion

  private Async<Boolean> isBuilt(String build) {
    assertEquals("nightly", build);
    return Async.succeed(++looks == 3);
  }

  @ParityTest
  void aLoopAsksAtIntervals() {
    try (scheduler) {
      scheduler.run(() -> untilBuilt("nightly"));
      assertEquals(Duration.ofSeconds(10), scheduler.now());
    }
  }

  static final class Line {
    boolean closed;

    void close() {
      closed = true;
    }
  }

  static final class Attempt {
    String host;
    Consumer<Line> onLine;
    Consumer<Throwable> onFailure;
    boolean aborted;

    void abort() {
      aborted = true;
    }
  }

  static final class Dialler {
    Attempt last;

    Attempt dial(String host, Consumer<Line> onLine, Consumer<Throwable> onFailure) {
      last = new Attempt();
      last.host = host;
      last.onLine = onLine;
      last.onFailure = onFailure;
      return last;
    }
  }

  static final class Port {
    final Queue<String> frames = new ArrayDeque<>();
    Runnable listener;

    void setListener(Runnable listener) {
      this.listener = listener;
    }

    String tryRead() {
      return frames.poll();
    }
  }
}
