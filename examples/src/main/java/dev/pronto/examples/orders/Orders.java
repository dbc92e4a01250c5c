package dev.pronto.examples.orders;

import dev.pronto.Async;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Looks orders up, and remembers them. */
final class Orders {
  private final Map<Integer, Order> cache = new ConcurrentHashMap<>();

  // region: orders-find
  Async<Order> find(int id) {
    Order cached = cache.get(id);
    if (cached != null) {
      return Async.succeed(cached);
    }
    return Async.<Order>promise(done -> Database.load(id, done::succeed, done::fail))
        .tap(order -> Async.run(() -> cache.put(id, order)));
  }
  // endregion
}
