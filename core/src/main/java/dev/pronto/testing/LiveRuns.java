package dev.pronto.testing;

import dev.pronto.spi.SpinLock;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs of a {@link TestScheduler} that have not ended, and where each was started. */
final class LiveRuns extends SpinLock {
  /** How many runs a message lists. Only so many live runs pay for a stack trace. */
  private static final int MOST_LISTED = 20;

  private static final int FRAMES_SHOWN = 3;

  /** False in JavaScript, where an exception is slow to make and has no frames. */
  private static final boolean HAS_FRAMES = new Throwable().getStackTrace().length > 0;

  private final Map<Object, @Nullable Throwable> origins = new LinkedHashMap<>();

  void add(Object run) {
    Throwable origin = HAS_FRAMES && count() < MOST_LISTED ? new Throwable() : null;
    lock();
    origins.put(run, origin);
    unlock();
  }

  void remove(Object run) {
    lock();
    origins.remove(run);
    unlock();
  }

  int count() {
    return origins.size();
  }

  /** Lists the runs, each on a new line. */
  String describe() {
    lock();
    Map<Object, @Nullable Throwable> copy = new LinkedHashMap<>(origins);
    unlock();
    StringBuilder text = new StringBuilder();
    int listed = 0;
    for (Map.Entry<Object, @Nullable Throwable> entry : copy.entrySet()) {
      if (listed++ == MOST_LISTED) {
        return text + "\n  and " + (copy.size() - MOST_LISTED) + " more";
      }
      text.append("\n  ").append(entry.getKey());
      Throwable origin = entry.getValue();
      if (origin != null) {
        appendOrigin(origin, text);
      }
    }
    return text.toString();
  }

  private static void appendOrigin(Throwable origin, StringBuilder text) {
    int shown = 0;
    for (StackTraceElement frame : origin.getStackTrace()) {
      if (!isLibrary(frame.getClassName()) && shown < FRAMES_SHOWN) {
        text.append(shown++ == 0 ? ", started\n      at " : "\n      at ").append(frame);
      }
    }
  }

  private static boolean isLibrary(String className) {
    String inPackage = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return inPackage.equals("dev.pronto") || inPackage.equals("dev.pronto.testing");
  }
}
