package dev.pronto.examples.search.jvm;

import static java.util.stream.Collectors.joining;

import dev.pronto.Async;
import dev.pronto.examples.search.jvm.WebServer.Answer;
import dev.pronto.function.Fn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** A back end with a small catalogue, which can be made slow or unreliable. */
public final class PretendShop {
  /** The ways in which a shop can be told to behave over HTTP. */
  enum Mood {
    HEALTHY,
    SLOW,
    FLAKY,
    DOWN
  }

  private static final Duration SLOW_ANSWER = Duration.ofSeconds(4);

  private final List<String> catalogue;
  private final Duration latency;
  private final AtomicInteger flakyRequests = new AtomicInteger();
  private volatile Mood mood = Mood.HEALTHY;
  private volatile Fn<String, Async<?>> behaviour = query -> actOutMood();

  PretendShop(List<String> catalogue, Duration latency) {
    this.catalogue = catalogue;
    this.latency = latency;
  }

  /**
   * Replaces the shop's moods. It answers a query once {@code behaviour} has succeeded for it, and
   * with status 503 if that fails. The behaviour is cancelled when the client aborts.
   */
  public void behave(Fn<String, Async<?>> behaviour) {
    this.behaviour = behaviour;
  }

  Mood mood() {
    return mood;
  }

  void setMood(Mood mood) {
    this.mood = mood;
    flakyRequests.set(0);
  }

  Async<Answer> answer(String query) throws Exception {
    return behaviour
        .apply(query)
        .foldCause(
            failure -> Answer.text(503, "Try again later.\n"),
            ready -> Answer.text(200, matching(query)));
  }

  private Async<?> actOutMood() {
    Mood now = mood;
    boolean fails =
        now == Mood.DOWN || (now == Mood.FLAKY && flakyRequests.getAndIncrement() % 2 == 0);
    return Async.sleep(now == Mood.SLOW ? SLOW_ANSWER : latency)
        .andThen(fails ? Async.fail(new IOException("Out of order")) : Async.done());
  }

  private String matching(String query) {
    return catalogue.stream()
        .filter(line -> line.substring(line.indexOf(' ')).toLowerCase(Locale.ROOT).contains(query))
        .map(line -> line + "\n")
        .collect(joining());
  }
}
