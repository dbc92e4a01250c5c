// region: hello-greeting
package hello;

import dev.pronto.Async;
import java.time.Duration;

final class Greeter {
  private Greeter() {}

  static Async<String> greeting(int userId) {
    return Async.async(() -> "Hello, " + nameOf(userId).await());
  }

  static Async<String> nameOf(int userId) {
    return Async.sleep(Duration.ofMillis(10)).as("Ada");
  }
}
// endregion
