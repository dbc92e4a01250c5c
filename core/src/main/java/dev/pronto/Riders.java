package dev.pronto;

import dev.pronto.internal.Failures;
import dev.pronto.spi.SpinLock;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cleanup failures that ride on a failure, as its cause or suppressed on it, and so need
 * another place if it is dropped (rule 19). They are known by their own identity, because the
 * exception they ride on may be thrown and caught on its way, as by an {@code await} or a stream.
 */
final class Riders {
  private static final SpinLock LOCK = new SpinLock();

  // Both under the lock.
  private static final Set<Key> RIDING = new HashSet<>();
  private static final ReferenceQueue<Throwable> COLLECTED = new ReferenceQueue<>();

  /** Spares a program whose cleanup does not fail the lock and the search. */
  private static volatile boolean any;

  private Riders() {}

  static void add(Throwable cleanupFailure) {
    Key key = new Key(cleanupFailure, COLLECTED);
    LOCK.lock();
    try {
      RIDING.add(key);
    } finally {
      tidyAndUnlock();
    }
  }

  /** Makes the caller answer for the riders of {@code dropped}, unless another consumer does. */
  static @Nullable Failures takeFrom(Throwable dropped) {
    if (!any) {
      return null;
    }
    Failures taken = null;
    Set<Key> seen = new HashSet<>();
    ArrayList<Throwable> found = new ArrayList<>();
    found.add(dropped);
    for (int i = 0; i < found.size(); i++) {
      Throwable failure = found.get(i);
      Key key = new Key(failure, null);
      if (!seen.add(key)) {
        continue;
      }
      if (take(key)) {
        taken = Failures.concat(taken, new Failures(failure)); // With all that is suppressed on it.
      } else {
        for (Throwable suppressed : failure.getSuppressed()) {
          found.add(suppressed);
        }
      }
    }
    return taken;
  }

  private static boolean take(Key key) {
    LOCK.lock();
    try {
      return RIDING.remove(key);
    } finally {
      tidyAndUnlock();
    }
  }

  private static void tidyAndUnlock() {
    for (Object gone; (gone = COLLECTED.poll()) != null; ) {
      RIDING.remove(gone);
    }
    any = !RIDING.isEmpty();
    LOCK.unlock();
  }

  /** A {@code WeakHashMap} would call the exception's own {@code equals}. */
  private static final class Key extends WeakReference<Throwable> {
    private final int hash;

    Key(Throwable failure, @Nullable ReferenceQueue<Throwable> queue) {
      super(failure, queue);
      this.hash = System.identityHashCode(failure);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other == this || (other instanceof Key key && get() != null && get() == key.get());
    }
  }
}
