package dev.pronto.explorer;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.objectweb.asm.Type;

/** What instrumented code calls. On a thread that is not being explored, nothing changes. */
public final class Hooks {
  private static final Map<Object, String> FIELD_OF_UPDATER = new ConcurrentHashMap<>();

  private Hooks() {}

  public static void access(Object object, int site) {
    if (Thread.currentThread() instanceof Player player && player.initialisers == 0) {
      Site at = Site.numbered(site);
      player.execution.access(player, object, at.field(), at);
    }
  }

  public static void update(Object updater, int site, Object object) {
    if (Thread.currentThread() instanceof Player player && player.initialisers == 0) {
      String field =
          requireNonNull(FIELD_OF_UPDATER.get(updater), "the library ran before the explorer");
      player.execution.access(player, object, field, Site.numbered(site));
    }
  }

  public static void nameUpdater(Object updater, Class<?> owner, String field) {
    FIELD_OF_UPDATER.put(updater, Type.getInternalName(owner) + "." + field);
  }

  public static void spin() {
    if (Thread.currentThread() instanceof Player player) {
      player.execution.spin(player);
    }
  }

  /** Stands in for a spin that the clock ends, which could not be replayed. */
  public static boolean lookOnce(BooleanSupplier condition) {
    return condition.getAsBoolean();
  }

  public static void park(Object blocker) {
    if (Thread.currentThread() instanceof Player player) {
      player.execution.park(player);
    } else {
      LockSupport.park(blocker);
    }
  }

  public static void unpark(Thread thread) {
    if (thread instanceof Player player) {
      player.mayUnpark = true;
    } else {
      LockSupport.unpark(thread);
    }
  }

  public static void enterInitialiser() {
    if (Thread.currentThread() instanceof Player player) {
      player.initialisers++;
    }
  }

  public static void leaveInitialiser() {
    if (Thread.currentThread() instanceof Player player) {
      player.initialisers--;
    }
  }
}
