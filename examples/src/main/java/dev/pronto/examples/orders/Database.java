package dev.pronto.examples.orders;

import dev.pronto.Async;
import java.time.Duration;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** Stands in for a client library that answers through callbacks. */
final class Database {
  private static final Map<Integer, Order> ORDERS = Map.of(7, new Order(7, "teapot"));

  private Database() {}

  static void load(int id, Consumer<Order> onFound, Consumer<Throwable> onError) {
    Async.sleep(Duration.ofMillis(10))
        .flatMap(unused -> Async.run(() -> answer(id, onFound, onError)))
        .startAndForget();
  }

  private static void answer(int id, Consumer<Order> onFound, Consumer<Throwable> onError) {
    Order order = ORDERS.get(id);
    if (order == null) {
      onError.accept(new NoSuchElementException("there is no order " + id));
    } else {
      onFound.accept(order);
    }
  }
}
