package dev.pronto.examples.orders;

import dev.pronto.Async;
import java.time.Duration;

/** A remote service that quotes a price for shipping. */
record Carrier(String name, int price, Duration latency) {
  Async<String> quote() {
    return Async.sleep(latency).as(name + " asks " + price);
  }
}
