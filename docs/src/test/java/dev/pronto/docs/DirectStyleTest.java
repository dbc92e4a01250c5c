package dev.pronto.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The snippets of direct-style.md. */
class DirectStyleTest {
  private final List<String> log = new ArrayList<>();

  // region: direct-ship
  Async<String> ship(int id) {
    return Async.async(
        () -> {
          var order = fetchOrder(id).await();
          try {
            return book(order).timeout(Duration.ofSeconds(2)).await();
          } catch (IOException | TimedOutException e) {
            return "queued " + order.id();
          }
        });
  }

  // endregion

  // region: direct-together
  Async<Integer> totalWeight(int firstId, int secondId) {
    return Async.async(
        () -> {
          var both = fetchOrder(firstId).zip(fetchOrder(secondId)).await();
          return both.first().weight() + both.second().weight();
        });
  }

  // endregion

  // region: direct-cleanup
  Async<String> bookUnderLease(Order order) {
    return Async.async(
        () -> {
          var lease = acquireLease().uncancelable().await();
          try {
            return book(order).await();
          } finally {
            release(lease).await();
          }
        });
  }

  // endregion

  @ParityTest
  void shipsOrQueues() {
    try (var scheduler = new TestScheduler()) {
      assertEquals("booked 1", scheduler.run(() -> ship(1)));
      assertEquals("queued 3", scheduler.run(() -> ship(3)));
    }
  }

  @ParityTest
  void zippedWaitsOverlap() {
    try (var scheduler = new TestScheduler()) {
      assertEquals(30, scheduler.run(() -> totalWeight(1, 2)));
      assertEquals(Duration.ofMillis(10), scheduler.now());
    }
  }

  @ParityTest
  void aLeaseIsReleasedEvenIfTheTimeoutFallsWhileItIsAcquired() {
    try (var scheduler = new TestScheduler()) {
      assertThrows(
          TimedOutException.class,
          () ->
              scheduler.run(() -> bookUnderLease(new Order(1, 10)).timeout(Duration.ofMillis(5))));
      assertEquals(List.of("released lease"), log);
    }
  }

  private record Order(int id, int weight) {}

  private static Async<Order> fetchOrder(int id) {
    return Async.sleep(Duration.ofMillis(10)).as(new Order(id, id * 10));
  }

  private static Async<String> book(Order order) {
    return Async.sleep(Duration.ofSeconds(order.id())).as("booked " + order.id());
  }

  private static Async<String> acquireLease() {
    return Async.sleep(Duration.ofMillis(10)).as("lease");
  }

  private Async<Boolean> release(String lease) {
    return Async.sleep(Duration.ofMillis(10)).map(unused -> log.add("released " + lease));
  }
}
