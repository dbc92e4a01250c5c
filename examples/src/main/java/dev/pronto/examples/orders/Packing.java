package dev.pronto.examples.orders;

import dev.pronto.Async;
import dev.pronto.Pollable;
import java.time.Duration;
import java.util.List;

/** A custom source: a job with no callback, which has to be asked how far it has got. */
final class Packing extends Pollable<String> {
  private static final List<String> STAGES = List.of("picked", "wrapped", "boxed");

  private final Order order;
  private int stagesDone;

  Packing(Order order) {
    this.order = order;
  }

  @Override
  public Async<String> poll(Runnable onComplete) {
    if (++stagesDone == STAGES.size()) {
      return Async.succeed(order.item() + " " + String.join(", ", STAGES));
    }
    Async.sleep(Duration.ofMillis(5))
        .flatMap(unused -> Async.run(onComplete::run))
        .startAndForget();
    return this;
  }
}
