package dev.pronto.await;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Rules 25 and 27 in pattern switches, for which javac writes a hidden loop that retries after a
 * false guard, and a hidden catch around each record accessor.
 */
@EnabledForJreRange(min = JRE.JAVA_21, disabledReason = "older compilers have no pattern switch")
class PatternSwitchTest {
  private static final String SOURCE =
      """
      import dev.pronto.testing.TestScheduler;
      import java.time.Duration;

      public class Shapes {
        record Box(int size, Object content) {}

        static <A> Async<A> later(A value) {
          return Async.sleep(Duration.ofSeconds(2)).as(value);
        }

        static Async<Integer> measure(Object shape) {
          return Async.async(() -> 100 + switch (later(shape).await()) {
            case Box(int size, String text) when later(size).await() > 1 -> later(text).await().length();
            case Box(int size, Box(int inner, var content)) -> size + later(inner).await();
            case Box box when later(box.size()).await() > 0 -> 1;
            case null -> later(9).await();
            default -> 0;
          });
        }

        public static Object measures() {
          var shapes = Arrays.asList(
              new Box(2, "abc"), new Box(1, "abc"), new Box(0, ""), new Box(2, new Box(3, null)), null);
          try (var scheduler = new TestScheduler()) {
            return scheduler.run(() -> Each.map(shapes, Shapes::measure));
          }
        }

        public static Object cancelledInAGuard() {
          var log = new ArrayList<String>();
          Object shape = new Box(1, "");
          Async<Object> block = Async.async(() -> {
            try {
              switch (shape) {
                case Box(int size, var content) when later(false).await() -> log.add("matched");
                default -> log.add("fell through");
              }
            } catch (Throwable t) {
              log.add("caught");
            } finally {
              switch (shape) {
                case Box(int size, var content) when later(false).await() -> log.add("matched");
                default -> log.add(later("cleaned up").await());
              }
            }
            return log.add("went on");
          });
          try (var scheduler = new TestScheduler()) {
            return scheduler.run(() -> block.timeout(Duration.ofSeconds(1)).either().as(log));
          }
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none"})
  void guardsAndArmsMayAwaitAndBeCancelled(String debug) throws Throwable {
    var project = new Project(folder).add("Shapes", SOURCE).compile(debug);
    assertEquals(List.of(103, 101, 100, 105, 109), project.call("Shapes", "measures"));
    assertEquals(List.of("cleaned up"), project.call("Shapes", "cancelledInAGuard"));
  }
}
