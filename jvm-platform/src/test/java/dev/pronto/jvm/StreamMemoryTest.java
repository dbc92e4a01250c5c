package dev.pronto.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.pronto.Async;
import dev.pronto.Either;
import dev.pronto.stream.AsyncStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ten million elements pass through mapPar in a 64 MB heap, on small stacks. */
class StreamMemoryTest {
  private static final int ELEMENTS = 10_000_000;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tenMillionElementsFitASmallHeap(boolean pending) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-Xss256k",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                StreamMemoryTest.class.getName(),
                String.valueOf(pending))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertEquals(new Either.Right<>(ELEMENTS).toString(), printed.strip());
    assertEquals(0, child.waitFor());
  }

  /** Prints how many elements came in their right place. */
  public static void main(String[] args) {
    boolean pending = Boolean.parseBoolean(args[0]);
    Async<Either<Void, Integer>> inPlace =
        AsyncStream.<Void, Integer>fromIterable(IntStream.range(0, ELEMENTS)::iterator)
            .mapPar(256, n -> pending ? Async.yieldNow().as(n) : Async.succeed(n))
            .runFold(0, (count, n) -> n.equals(count) ? count + 1 : count);
    System.out.println(inPlace.timeout(Duration.ofMinutes(5)).block());
  }
}
