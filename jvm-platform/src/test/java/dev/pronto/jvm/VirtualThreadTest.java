package dev.pronto.jvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.Async;
import dev.pronto.Completer;
import dev.pronto.Schedulers;
import dev.pronto.TimedOutException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Rule 21 on virtual threads, which are reached by reflection because the build targets 17. */
@EnabledForJreRange(min = JRE.JAVA_21, disabledReason = "Virtual threads need JDK 21")
@Timeout(120)
class VirtualThreadTest {
  private ThreadFactory virtual;

  @BeforeEach
  void findTheFactory() throws Exception {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    virtual =
        (ThreadFactory)
            Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }

  /** There are only a few carriers, so this would hang if {@code block} pinned one. */
  @Test
  @SuppressWarnings("ThreadPriorityCheck") // It polls the state of other threads.
  void aHundredThousandThreadsSitInBlockAtOnce() throws Exception {
    int count = 100_000;
    var gate = new Completer<Integer>();
    var total = new AtomicInteger();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Thread thread = virtual.newThread(() -> total.addAndGet(gate.map(n -> n + 1).block()));
      threads.add(thread);
      thread.start();
    }
    for (Thread thread : threads) {
      while (thread.getState() != Thread.State.WAITING) {
        assertTrue(thread.isAlive() && !Thread.interrupted());
        Thread.yield();
      }
    }

    assertEquals(0, total.get());
    gate.succeed(1);
    for (Thread thread : threads) {
      thread.join();
    }
    assertEquals(2 * count, total.get());
  }

  @Test
  void aTimeoutClosesTheSocketThatABlockingBodyReads() throws Exception {
    Executor threads = task -> virtual.newThread(task).start();
    var reading = new CountDownLatch(1);
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
      Async<Integer> read =
          Schedulers.within(
              JvmScheduler.builder().blockingExecutor(threads).build(),
              () ->
                  JvmAsync.blocking(
                      () -> {
                        reading.countDown();
                        return socket.getInputStream().read();
                      }));
      reading.await();

      var timedOut =
          assertThrows(TimedOutException.class, () -> read.timeout(Duration.ofMillis(1)).block());
      assertEquals(List.of(), List.of(timedOut.getSuppressed()));
      assertTrue(socket.isClosed());
    }
  }
}
