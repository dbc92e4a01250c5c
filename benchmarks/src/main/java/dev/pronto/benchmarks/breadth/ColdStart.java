package dev.pronto.benchmarks.breadth;

import dev.pronto.Async;
import java.util.concurrent.CompletableFuture;

/** Prints the nanoseconds from entering {@code main} to a first result that came from the pool. */
public final class ColdStart {
  private ColdStart() {}

  public static void main(String[] args) {
    long start = System.nanoTime();
    int answer = args[0].equals("pronto") ? pronto() : completableFuture();
    long took = System.nanoTime() - start;
    if (answer != 42) {
      throw new IllegalStateException("got " + answer);
    }
    System.out.println(took);
  }

  private static int pronto() {
    return Async.<Integer>defer(() -> Async.succeed(41)).map(n -> n + 1).start().block();
  }

  private static int completableFuture() {
    return CompletableFuture.supplyAsync(() -> 41).thenApply(n -> n + 1).join();
  }
}
