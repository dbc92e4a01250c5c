package hello;

import dev.pronto.Async;

public final class Main {
  // region: hello-js-main
  public static void main(String[] args) {
    Greeter.greeting(1).flatMap(text -> Async.run(() -> System.out.println(text))).startAndForget();
  }
  // endregion
}
