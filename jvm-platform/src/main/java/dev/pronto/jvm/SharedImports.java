package dev.pronto.jvm;

import dev.pronto.Async;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the import of each borrowed future. A callback cannot be taken off a future, so a loop
 * that imports one long-lived signal on every turn would otherwise leak one a turn.
 */
final class SharedImports {
  /**
   * Values are weak too, because an import's waiters may refer to its future. Whatever is going to
   * settle an import keeps it alive.
   */
  private static final Map<Object, WeakReference<Async<?>>> IMPORTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private SharedImports() {}

  /**
   * Returns the earlier import of {@code source}, or else a new one. Threads that race may each
   * make one, which is harmless and keeps foreign code out of the lock.
   */
  @SuppressWarnings("unchecked") // An import has the result type of its source.
  static <A extends @Nullable Object> Async<A> of(Object source, Supplier<Async<A>> makeImport) {
    WeakReference<Async<?>> known = IMPORTS.get(source);
    Async<A> imported = known == null ? null : (Async<A>) known.get();
    if (imported == null) {
      imported = makeImport.get();
      if (!imported.isSettled()) {
        IMPORTS.put(source, new WeakReference<>(imported));
      }
    }
    return imported;
  }
}
