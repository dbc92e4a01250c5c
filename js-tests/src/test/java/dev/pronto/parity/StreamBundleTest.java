package dev.pronto.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.concurrent.Channel;
import dev.pronto.harness.Engine;
import dev.pronto.harness.TeaVmBuild;
import dev.pronto.spi.Scheduler;
import dev.pronto.stream.AsyncStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A TeaVM bundle pays only for the parts of the stream packages that it uses. */
class StreamBundleTest {
  /** TeaVM prefixes a class with its package's initials, which .stream shares with .spi. */
  private static final Pattern OUR_CLASS = Pattern.compile("\\bdp[cs]_([A-Za-z]+)");

  public static class UsesNone {
    public static void main(String[] args) {
      Each.mapPar(List.of(1, 2), 2, n -> Async.sleep(Duration.ofMillis(n)))
          .timeout(Duration.ofSeconds(1))
          .startAndForget();
    }
  }

  public static class UsesSome {
    public static void main(String[] args) {
      AsyncStream.fromChannel(Channel.bounded(1)).runCollect().startAndForget();
    }
  }

  @BeforeAll
  static void needsJavaScript() {
    assumeTrue(Engine.NODE.isSelected(), "the engines were narrowed to leave out Node");
  }

  private static Set<String> classesIn(Class<?> program) throws IOException {
    String bundle = Files.readString(TeaVmBuild.of(program).write());
    return OUR_CLASS
        .matcher(bundle)
        .results()
        .filter(match -> Scheduler.class.getResource(match.group(1) + ".class") == null)
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  @Test
  void aProgramThatUsesNoneOfThemHoldsNone() throws IOException {
    assertEquals(Set.of(), classesIn(UsesNone.class));
  }

  @Test
  void aProgramThatUsesSomeHoldsOnlyThose() throws IOException {
    Set<String> held = classesIn(UsesSome.class);
    assertTrue(held.containsAll(Set.of("dpc_Channel", "dps_Fold")), held::toString);
    held.retainAll(Set.of("dpc_AsyncSemaphore", "dps_MapPar", "dps_Merge", "dps_Export"));
    assertEquals(Set.of(), held);
  }
}
