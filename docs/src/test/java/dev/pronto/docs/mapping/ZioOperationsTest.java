package dev.pronto.docs.mapping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.Pair;
import dev.pronto.Triple;
import dev.pronto.harness.Later;
import dev.pronto.harness.ParityTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Counterparts of the examples in ZIO Blocks' "Operations" and "Failure". */
class ZioOperationsTest {
  private final IOException offline = new IOException("offline");
  private final List<String> log = new ArrayList<>();

  private Async<String> shelf(int number) {
    return number > 9 ? Async.fail(offline) : Async.succeed("shelf " + number);
  }

  @ParityTest
  void failAndNeverTakeTheTypeThatIsNeeded() {
    Async<String> never = Async.never();
    Async<CharSequence> wider = Async.widen(shelf(2));
    assertFalse(never.isSettled());
    assertEquals("shelf 2", wider.block());
    assertSame(offline, assertThrows(IOException.class, shelf(10)::block));
  }

  @ParityTest
  void succeedFailAndAttemptMakeSettledValues() {
    assertEquals("tea", Async.succeed("tea").block());
    assertEquals("none", shelf(10).catchAll(e -> Async.succeed("none")).block());
    assertEquals(7, Async.attempt(() -> Integer.parseInt("7")).block());
    assertEquals(
        1, Async.attempt(() -> Integer.parseInt("x")).catchAll(e -> Async.succeed(1)).block());
  }

  @ParityTest
  void startRunsABodyInTheBackground(Later later) {
    later.await(Async.start(() -> 6 * 9).flatMap(n -> Async.run(() -> assertEquals(54, n))));
  }

  @ParityTest
  void transformations() {
    assertEquals("shelf 3", Async.succeed("tea").map(String::length).flatMap(this::shelf).block());
    assertEquals("seen", shelf(1).as("seen").block());
    assertNull(shelf(1).unit().block());
    assertEquals("shelf 1", Async.flatten(Async.succeed(shelf(1))).block());
  }

  @ParityTest
  void zipWithAndTapRunAtOnceOnSettledValues() {
    Async<String> both = shelf(1).zipWith(Async.succeed("!"), String::concat).tap(this::record);
    assertEquals(List.of("shelf 1!"), log);
    assertEquals("shelf 1!", both.block());
  }

  @ParityTest
  void chainedZipsNestAndTheStaticFormIsFlat() {
    Async<Integer> one = Async.succeed(1);
    assertEquals(new Pair<>(new Pair<>(1, 1), 1), one.zip(one).zip(one).block());
    assertEquals(new Triple<>(1, 1, 1), Async.zip(one, one, one).block());
  }

  @ParityTest
  void andThenAndAndAlsoKeepOneSide() {
    assertEquals("shelf 1", record("left").andThen(shelf(1)).block());
    assertEquals("shelf 2", shelf(2).andAlso(record("right")).block());
    assertEquals(List.of("left", "right"), log);
  }

  @ParityTest
  void recovery() {
    assertEquals(new Either.Left<>(offline), shelf(10).either().block());
    assertEquals("shelf 1", shelf(10).orElse(() -> shelf(1)).block());
    assertEquals(7, shelf(1).foldCause(e -> -1, String::length).block());
    assertEquals(-1, shelf(10).foldCause(e -> -1, String::length).block());
    assertThrows(
        IllegalStateException.class, shelf(10).mapError(IllegalStateException::new)::block);
  }

  @ParityTest
  void aFailureSkipsMapAndFlatMapAndArrivesUnwrapped() {
    Async<Void> skipped = shelf(10).map(log::add).flatMap(added -> record("second"));
    assertSame(offline, assertThrows(IOException.class, skipped::block));
    assertEquals(List.of(), log);
  }

  @ParityTest
  void whenAndUnlessMakeOnlyTheBranchTheyTake() {
    Async.when(true, () -> record("when")).block();
    Async.unless(true, () -> record("unless")).block();
    assertEquals(List.of("when"), log);
  }

  private Async<Void> record(String text) {
    return Async.run(() -> log.add(text));
  }
}
