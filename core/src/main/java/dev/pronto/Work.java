package dev.pronto;

import dev.pronto.internal.Platforms;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A node that has code to run. The first driver to reach it claims it and runs it, with plain reads
 * and writes, until it settles. Any other consumer waits as a {@link Guest} of that driver.
 */
abstract class Work extends Node {
  // owner      claim()                     the owner settles or forwards it
  // null       the driver, or CLAIMING     impossible
  // CLAIMING   wait, then as below         impossible
  // a Driver   refused: become a guest     RETIRED
  // RETIRED    refused: read the result    impossible
  //
  // W1. Only the owner's current thread touches the other fields, so each function runs once.
  // W2. Claimed work is on the stack of exactly one strand until it settles or is forwarded.
  // W3. The result is published before RETIRED, so whoever sees RETIRED can read it.
  private volatile @Nullable Object owner;

  /** The head of a chain has this owner while a driver marks the steps above it as its own. */
  static final Object CLAIMING = new Object();

  /** Replaces the driver at the end, so that a cached value does not keep its first run alive. */
  private static final Object RETIRED = new Object();

  private static final AtomicReferenceFieldUpdater<Work, @Nullable Object> OWNER =
      AtomicReferenceFieldUpdater.newUpdater(Work.class, Object.class, "owner");

  /** What this waits on first; null for a leaf, which arranges its own wakes. */
  @Nullable Node source;

  /** The next work on the strand's stack, which takes this one's result. */
  @Nullable Work up;

  /** Whether all that is left is to pass on the result of what this now waits on. */
  boolean forwarding;

  /**
   * Moves this work on. A leaf is called again after every wake of its strand, spurious or not, and
   * must stop if the strand is cancelled. A throw fails the work.
   *
   * @param input the result that was waited for; null for a leaf
   * @return the result; or null, after {@link Strand#waitOn} or to suspend
   */
  abstract @Nullable Object proceed(Strand strand, @Nullable Object input) throws Exception;

  /** Tries to take this work for a strand's driver, pushing it on that strand. */
  boolean claim(Strand strand) {
    if (!tryOwn(strand.driver)) {
      return false;
    }
    strand.push(this);
    return true;
  }

  final boolean tryOwn(Object claimant) {
    return owner == null && OWNER.compareAndSet(this, null, claimant);
  }

  final void setOwner(Driver driver) {
    OWNER.lazySet(this, driver);
  }

  /** Returns the driver of this claimed work, or null if it has settled or been forwarded. */
  final @Nullable Driver awaitOwner() {
    Object seen;
    for (int attempts = 0; (seen = owner) == null || seen == CLAIMING; attempts++) {
      Platforms.ACTIVE.backOff(attempts);
    }
    return seen == RETIRED ? null : (Driver) seen;
  }

  /** Sets the result, or {@link #FORWARDED}, and lets go of the driver (W3). */
  final void retire(Object result) {
    publish(result);
    OWNER.lazySet(this, RETIRED);
  }

  /** Returns the work that holds this one's result: itself, unless it has been forwarded. */
  final Work standIn() {
    return isForwarded() ? Unchecked.present(up) : this;
  }

  /**
   * Gives this work's place to what its function returned. If the work above is only forwarding
   * too, this one leaves the stack and points at it, so a loop runs in constant memory (rule 4).
   * Work is dropped only at the moment it starts to forward, so such links never form a chain.
   */
  final @Nullable Object handOver(Strand strand, @Nullable Async<?> returned) {
    Async<?> next = Carrier.returned(returned);
    Object result = Carrier.resultOf(next);
    if (result != null && result != Failure.STOPPED) {
      return result;
    }
    Node node = Carrier.pendingNodeOf(next);
    Work above = up;
    Work forwarder = above != null && above.forwarding ? above : this;
    if (node == this || (node instanceof Work work && work.standIn() == forwarder)) {
      throw new IllegalStateException(
          "An Async was given its own result to wait on. Return a new Async instead; a Pollable"
              + " that has been replaced cannot be returned again.");
    }
    forwarding = true;
    if (forwarder != this) {
      strand.top = forwarder;
      retire(FORWARDED);
    }
    return strand.waitOn(node);
  }
}
