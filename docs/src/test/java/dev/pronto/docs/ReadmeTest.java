package dev.pronto.docs;

import static dev.pronto.docs.Delays.after;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.TimedOutException;
import dev.pronto.harness.ParityTest;
import dev.pronto.testing.TestScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The example of the README. */
class ReadmeTest {
  private record User(String name, int ordersTakeMillis) {}

  private final List<String> cancelled = new ArrayList<>();

  // region: readme-example
  Async<String> summary(int userId) {
    return Async.async(
        () -> {
          User user = fetchUser(userId).await();
          try {
            var orders = fetchOrders(user).timeout(Duration.ofSeconds(1)).await();
            return user.name() + " has " + orders.size() + " orders";
          } catch (TimedOutException e) { // fetchOrders has been cancelled and cleaned up
            return user.name();
          }
        });
  }

  // endregion

  @ParityTest
  void summarisesOrGivesUpOnTheOrders() {
    try (var scheduler = new TestScheduler()) {
      assertEquals("Ada has 2 orders", scheduler.run(() -> summary(1)));
      assertEquals("Grace", scheduler.run(() -> summary(2)));
      assertEquals(List.of("Grace"), cancelled);
    }
  }

  private static Async<User> fetchUser(int id) {
    return after(10, id == 1 ? new User("Ada", 50) : new User("Grace", 5000));
  }

  private Async<List<String>> fetchOrders(User user) {
    return after(user.ordersTakeMillis(), List.of("lamp", "desk"))
        .onCancel(() -> Async.run(() -> cancelled.add(user.name())));
  }
}
