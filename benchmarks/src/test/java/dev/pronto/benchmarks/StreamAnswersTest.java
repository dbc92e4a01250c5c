package dev.pronto.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Benchmark;

/** Every stream and hand-off benchmark passes on each element, once. */
class StreamAnswersTest {
  /** The sum of 3n + 1 for n below 20,000. */
  private static final long ANSWER = 599_990_000L;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void streams(boolean pending) throws Exception {
    StreamMapPar mapPar = new StreamMapPar();
    mapPar.pending = pending;
    check(mapPar);
    StreamMergeAll mergeAll = new StreamMergeAll();
    mergeAll.pending = pending;
    check(mergeAll);
  }

  @Test
  void handOffs() throws Exception {
    ChannelHandOff channel = new ChannelHandOff();
    channel.capacity = 64;
    channel.pairs = 4;
    check(channel);
    SemaphoreHandOff semaphore = new SemaphoreHandOff();
    semaphore.workers = 8;
    check(semaphore);
  }

  private static void check(StreamWorkload workload) throws Exception {
    try {
      for (Method method : workload.getClass().getMethods()) {
        if (method.isAnnotationPresent(Benchmark.class)) {
          assertEquals(ANSWER, method.invoke(workload), method.toString());
        }
      }
    } finally {
      workload.stopThreads();
    }
  }
}
