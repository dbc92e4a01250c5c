package dev.pronto.parity.core;

import static dev.pronto.parity.core.World.ms;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.function.Action;
import java.util.List;

/** The ways in which an input can come by its result. */
enum Source {
  SETTLED(0),
  COMPLETED_EARLIER(0),
  DEFERRED(0),
  YIELDING(0),
  SLEEPING(10),
  COMPLETER(10),
  POLLABLE(10),
  RUNNING(10);

  static final List<Source> ALL = List.of(values());

  /** When the result arrives, if driven from 0. */
  final int arrival;

  Source(int arrival) {
    this.arrival = arrival;
  }

  /** An input of this kind that ends as the given settled value did. */
  <A> Async<A> of(World world, Async<A> result) {
    var completer = new Completer<A>();
    Action complete = () -> result.foldCause(completer::fail, completer::succeed).block();
    return switch (this) {
      case SETTLED -> result;
      case COMPLETED_EARLIER -> {
        Async.run(complete).block();
        yield completer;
      }
      case DEFERRED -> Async.defer(() -> result);
      case YIELDING -> Async.yieldNow().flatMap(ignored -> result);
      case SLEEPING -> Async.sleep(ms(arrival)).flatMap(ignored -> result);
      case COMPLETER -> {
        world.schedule(arrival, complete);
        yield completer;
      }
      case POLLABLE -> {
        var leaf = new Leaf<A>();
        world.schedule(arrival, () -> leaf.complete(result));
        yield leaf;
      }
      case RUNNING -> SLEEPING.of(world, result).start(world.clock);
    };
  }
}
