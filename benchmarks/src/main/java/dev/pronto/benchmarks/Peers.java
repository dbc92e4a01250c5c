package dev.pronto.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What a user of a peer has to write, where it has no operator. */
public final class Peers {
  private Peers() {}

  /** Mixes the values that Reactor's {@code zip} hands over. */
  public static Value mixAll(Object[] values) {
    Value total = new Value(0);
    for (Object value : values) {
      total = total.mix((Value) value);
    }
    return total;
  }

  /** Gives the values of {@code futures}, in order, once all have arrived. */
  public static <A> CompletableFuture<List<A>> allAsList(List<CompletableFuture<A>> futures) {
    return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]))
        .thenApply(
            done -> {
              List<A> values = new ArrayList<>(futures.size());
              for (CompletableFuture<A> future : futures) {
                values.add(future.join());
              }
              return values;
            });
  }
}
