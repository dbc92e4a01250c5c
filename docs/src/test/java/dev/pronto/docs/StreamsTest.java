package dev.pronto.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.concurrent.AsyncSemaphore;
import dev.pronto.concurrent.Channel;
import dev.pronto.stream.AsyncStream;
import dev.pronto.stream.Next;
import dev.pronto.stream.StreamReader;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

/** The snippets of streams.md. */
class StreamsTest {
  record Page(List<String> ids, Optional<String> nextToken) {}

  record Connection(List<String> log) {
    AsyncStream<String, String> rows() {
      return AsyncStream.of("row 1", "row 2");
    }

    Async<Void> close() {
      return Async.run(() -> log.add("closed"));
    }
  }

  private final List<String> log = new ArrayList<>();

  private static <A> A run(Callable<Async<A>> work) {
    try (var scheduler = new TestScheduler()) {
      return scheduler.run(work);
    }
  }

  private static Async<Integer> fetchPrice(String id) {
    return Async.sleep(Duration.ofMillis(10)).as(id.length());
  }

  private static Async<Page> fetchPage(String token) {
    return Async.succeed(
        token == null
            ? new Page(List.of("tea", "milk"), Optional.of("page 2"))
            : new Page(List.of("bread"), Optional.empty()));
  }

  private Async<Connection> connect() {
    return Async.succeed(new Connection(log));
  }

  private Async<Void> handle(String job) {
    return Async.run(() -> log.add(job));
  }

  @Test
  void semaphore() {
    // region: streams-semaphore
    AsyncSemaphore connections = new AsyncSemaphore(10);
    Async<Integer> price = connections.withPermit(() -> fetchPrice("tea"));
    // endregion
    assertEquals(3, run(() -> price));
  }

  @Test
  void channel() {
    // region: streams-channel
    Channel<String> jobs = Channel.bounded(16);
    Async<Void> producer =
        jobs.send("resize").andThen(jobs.send("upload")).ensuring(() -> Async.run(jobs::close));
    Async<?> worker = AsyncStream.fromChannel(jobs).runForEach(job -> handle(job));
    Async<?> both = producer.zip(worker);
    // endregion
    run(both::unit);
    assertEquals(List.of("resize", "upload"), log);
  }

  @Test
  void paging() {
    // region: streams-paging
    AsyncStream<String, Page> pages =
        AsyncStream.paginate(null, token -> fetchPage(token), Page::nextToken);
    Async<Either<String, Integer>> total =
        pages
            .flatMap(page -> AsyncStream.fromIterable(page.ids()))
            .mapPar(8, id -> fetchPrice(id))
            .runFold(0, Integer::sum);
    // endregion
    assertEquals(new Either.Right<>(12), run(() -> total));
  }

  @Test
  void typedErrors() {
    // region: streams-errors
    AsyncStream<String, Integer> readings = AsyncStream.of(12, -7, 30);
    Async<Either<String, List<Integer>>> checked =
        readings
            .<Integer>flatMap(n -> n < 0 ? AsyncStream.fail("negative: " + n) : AsyncStream.of(n))
            .runCollect(); // succeeds with Left("negative: -7")
    // endregion
    assertEquals(new Either.Left<>("negative: -7"), run(() -> checked));
  }

  @Test
  void resources() {
    // region: streams-using
    AsyncStream<String, String> rows =
        AsyncStream.using(() -> connect(), Connection::rows, Connection::close);
    Async<Either<String, List<String>>> first = rows.take(1).runCollect(); // closes, then succeeds
    // endregion
    assertEquals(new Either.Right<>(List.of("row 1")), run(() -> first));
    assertEquals(List.of("closed"), log);
  }

  @Test
  void reader() {
    AsyncStream<String, String> lines = AsyncStream.of("Host: a", "Accept: b", "", "body");
    // region: streams-reader
    Async<List<String>> headers =
        Async.async(
            () -> {
              List<String> found = new ArrayList<>();
              StreamReader<String, String> reader = lines.reader();
              try {
                while (true) {
                  Next<String, String> next = reader.next().await();
                  if (next instanceof Next.Failed<String, String> failed) {
                    throw new IllegalStateException(failed.error());
                  }
                  if (!(next instanceof Next.Item<String, String> line) || line.value().isEmpty()) {
                    return found;
                  }
                  found.add(line.value());
                }
              } finally {
                reader.close().await();
              }
            });
    // endregion
    assertEquals(List.of("Host: a", "Accept: b"), run(() -> headers));
  }

  @Test
  void flow() {
    // region: streams-flow
    Flow.Publisher<String> publisher = AsyncStream.of("a", "b").toPublisher();
    AsyncStream<Void, String> back = AsyncStream.fromPublisher(publisher);
    // endregion
    assertEquals(new Either.Right<>(List.of("a", "b")), run(back::runCollect));
  }
}
