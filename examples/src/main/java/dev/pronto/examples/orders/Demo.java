package dev.pronto.examples.orders;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Running;
import dev.pronto.TimedOutException;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;

/** A tour of an order service. Nothing in it depends on the platform. */
final class Demo {
  private static final Duration DEADLINE = Duration.ofMillis(300);
  private static final List<Carrier> CARRIERS =
      List.of(
          new Carrier("Hare", 9, Duration.ofMillis(10)),
          new Carrier("Snail", 2, Duration.ofHours(1)),
          new Carrier("Pigeon", 5, Duration.ofMillis(5)));

  private final Orders orders = new Orders();

  Async<Void> run() {
    return Async.async(
        () -> {
          Order order = orders.find(7).await();
          say("callback API", "order 7 is a " + order.item());

          Async<String> again = orders.find(7).map(Order::item);
          say("cache hit", "settled without waiting: " + again.isSettled() + ", " + again.await());

          say("custom Pollable", new Packing(order).await());

          try {
            orders.find(8).await();
          } catch (NoSuchElementException e) {
            say("recovered", String.valueOf(e.getMessage()));
          }

          say("fan-out", String.join("; ", quotes().await()));

          var reserved = new Completer<Order>();
          Running<Void> checkout = checkOut(order, reserved).start();
          reserved.await();
          checkout.cancelAndJoin().await();
          say("cancellation", "the checkout is " + checkout.state());
          return null;
        });
  }

  /** Asks every carrier at once, and gives up on those that miss the deadline. */
  private static Async<List<String>> quotes() {
    return Async.collectAll(CARRIERS.stream().map(Demo::quoteInTime).toList());
  }

  private static Async<String> quoteInTime(Carrier carrier) {
    return carrier
        .quote()
        .timeout(DEADLINE)
        .catching(TimedOutException.class, e -> Async.succeed(carrier.name() + " is too slow"));
  }

  /** Reserves stock, then waits for a payment that never comes. */
  private static Async<Void> checkOut(Order order, Completer<Order> reserved) {
    return Async.async(
        () -> {
          say("cancellation", "reserved a " + order.item());
          try {
            reserved.succeed(order);
            return Async.<Void>never().await();
          } finally {
            Async.sleep(Duration.ofMillis(5)).await();
            say("cancellation", "put the " + order.item() + " back");
          }
        });
  }

  private static void say(String topic, String text) {
    System.out.println("  " + topic + ":" + " ".repeat(16 - topic.length()) + text);
  }
}
