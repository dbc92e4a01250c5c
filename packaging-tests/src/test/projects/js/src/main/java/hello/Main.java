// region: hello-js-main
package hello;

import dev.pronto.Async;

public final class Main {
  public static void main(String[] args) {
    Greeter.greeting(1).flatMap(text -> Async.run(() -> System.out.println(text))).startAndForget();
  }
}
// endregion
