package dev.pronto;

import dev.pronto.spi.Platform;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A node that has code to run. The first driver to reach it claims it and runs it, with plain reads
 * and writes, until it settles. Any other consumer waits as a {@link Guest} of that driver.
 */
abstract class Work extends Node {
  // Steps stacked on one another form a chain with the work under them, its head. A driver claims a
  // whole chain with one atomic operation: it takes the head, and marks the steps from its own down
  // to the head with plain writes. So while a head is FREE, all steps above it are; once it is
  // TAKEN, a step that is still unmarked is on a branch, where drivers compete for it alone.
  //
  // claim     a driver comes for it             a driver comes for a step above it
  // FREE      TAKEN, unless marked: a guest     MARKING, then TAKEN
  // MARKING   a guest                           wait, then as below
  // TAKEN     a guest                           it comes for that step alone
  //
  // W1. Only the owner's current thread touches the other fields, so each function runs once.
  // W2. Claimed work is on the stack of exactly one strand until it settles or is forwarded.
  // W3. Others read the link racily. A stale head leads them to wait for the marks, and a driver
  //     is only ever posted to, which is safe however little of it they see.
  private volatile int claim;

  private static final int FREE = 0;
  private static final int MARKING = 1;
  private static final int TAKEN = 2;

  private static final AtomicIntegerFieldUpdater<Work> CLAIM =
      AtomicIntegerFieldUpdater.newUpdater(Work.class, "claim");

  /** At first the head of its chain, or null in a head; then its driver; at last RETIRED. */
  private @Nullable Object link;

  /** Replaces the driver at the end, so that a cached value does not keep its first run alive. */
  private static final Object RETIRED = new Object();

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

  /** Makes {@code below} this new work's source, and joins its chain unless that is claimed. */
  final void stackOn(Node below) {
    source = below;
    if (below instanceof Work work) {
      Object seen = work.link;
      link = seen == null ? work : seen instanceof Work ? seen : null;
    }
  }

  /** Tries to take this work for a strand's driver, pushing it and its chain on that strand. */
  final boolean claim(Strand strand) {
    Object seen = link;
    if (seen instanceof Work head) {
      if (CLAIM.compareAndSet(head, FREE, MARKING)) {
        markDownTo(head, strand);
        head.claim = TAKEN;
        return true;
      }
      for (int attempts = 0; head.claim == MARKING; attempts++) {
        Platform.active().backOff(attempts);
      }
      if (link != head) {
        return false;
      }
    } else if (seen != null) {
      return false;
    }
    if (!CLAIM.compareAndSet(this, FREE, TAKEN)) {
      return false;
    }
    markDownTo(this, strand);
    return true;
  }

  private void markDownTo(Work head, Strand strand) {
    Driver driver = strand.driver;
    Work above = strand.top;
    for (Work work = this; ; ) {
      Node below = work.source;
      work.link = driver;
      work.source = null;
      work.up = above;
      if (work == head) {
        strand.top = work;
        strand.awaited = below;
        return;
      }
      above = work;
      work = (Work) Unchecked.present(below);
    }
  }

  /** Returns the driver of this claimed work, or null if it has settled or been forwarded. */
  final @Nullable Driver awaitOwner() {
    for (int attempts = 0; !isForwarded() && result() == null; attempts++) {
      if (link instanceof Driver driver) {
        return driver;
      }
      Platform.active().backOff(attempts);
    }
    return null;
  }

  /** Sets the result, or {@link #FORWARDED}, and lets go of the driver. */
  final void retire(Object result) {
    link = RETIRED;
    publish(result);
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
