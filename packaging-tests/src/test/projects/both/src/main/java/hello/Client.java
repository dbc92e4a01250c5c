package hello;

import dev.pronto.Async;

/** The client of a full-stack project. */
public final class Client {
  public static void main(String[] args) {
    Greeter.greeting(1).flatMap(text -> Async.run(() -> System.out.println(text))).startAndForget();
  }
}
