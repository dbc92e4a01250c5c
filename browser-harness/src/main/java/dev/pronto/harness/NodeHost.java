package dev.pronto.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Talks to {@code node-host.mjs}: a request is a line in, a verdict is a marked line out. */
final class NodeHost implements JsHost {

  private record Session(Process process, BlockingQueue<String> verdicts) {}

  private final Path script;
  private @Nullable Session session;

  NodeHost(Path directory) {
    script = Scratch.copyResource("node-host.mjs", directory);
  }

  @Override
  public String run(String request, Duration timeout) {
    String verdict;
    try {
      if (session == null) {
        session = start();
      }
      Writer in = session.process().outputWriter(UTF_8);
      in.write(request + "\n");
      in.flush();
      verdict = session.verdicts().poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (IOException e) {
      verdict = "Node could not be run. Put Node 20 or later on the PATH. " + e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      verdict = "Interrupted while waiting for Node";
    }
    return verdict == null ? JsHost.hung(timeout) : verdict;
  }

  private Session start() throws IOException {
    Process process =
        new ProcessBuilder("node", "--expose-gc", script.toString())
            .redirectErrorStream(true)
            .start();
    var started = new Session(process, new LinkedBlockingQueue<>());
    var reader = new Thread(() -> read(started), "node-output");
    reader.setDaemon(true);
    reader.start();
    return started;
  }

  private static void read(Session session) {
    try (BufferedReader out = session.process().inputReader(UTF_8)) {
      for (String line = out.readLine(); line != null; line = out.readLine()) {
        int mark = line.indexOf(VERDICT_MARK);
        if (mark != 0) {
          System.out.println("[node] " + (mark < 0 ? line : line.substring(0, mark)));
        }
        if (mark >= 0) {
          session.verdicts().add(JsHost.decode(line.substring(mark)));
        }
      }
      session.verdicts().add("Node exited with code " + session.process().waitFor());
    } catch (IOException | InterruptedException e) {
      session.verdicts().add("Node's output was cut off: " + e);
    }
  }

  @Override
  public void reset() {
    if (session != null) {
      session.process().destroyForcibly();
      session = null;
    }
  }
}
