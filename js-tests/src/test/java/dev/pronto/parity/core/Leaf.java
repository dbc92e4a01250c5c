package dev.pronto.parity.core;

import dev.pronto.Async;
import dev.pronto.Pollable;
import java.util.ArrayList;
import java.util.List;

/** A {@link Pollable} that the test completes by hand, and that counts what is done to it. */
final class Leaf<A> extends Pollable<A> {
  final List<Runnable> wakers = new ArrayList<>();
  int cancels;
  int pollsAfterTheEnd;
  private Async<A> result = this;
  private boolean ended;

  @Override
  public Async<A> poll(Runnable onComplete) {
    if (ended) {
      pollsAfterTheEnd++;
    }
    wakers.add(onComplete);
    ended |= result != this;
    return result;
  }

  @Override
  public void cancel() {
    cancels++;
    ended = true;
  }

  /** Sets what the next poll returns, and wakes the poller. */
  void complete(Async<A> next) {
    result = next;
    wake();
  }

  void wake() {
    if (!wakers.isEmpty()) {
      wakers.get(wakers.size() - 1).run();
    }
  }

  int polls() {
    return wakers.size();
  }
}
