package dev.pronto;

import org.jspecify.annotations.Nullable;

/**
 * Waits on a promise for a {@link Gather}, which has no use for a value before it has them all. So
 * a value wakes no one, and costs no atomic operation here. Whatever needs the driver, a failure, a
 * cancellation or being the last, turns the watch into a {@link Branch}.
 */
final class Watch implements Waiter, Mail {
  // branch   a value arrives   a failure arrives            the driver calls promote()
  // null     nothing           post; the driver promotes    set, and then it looks at the promise
  // set      post              post                         no change
  //
  // The promise's result and this field are each written before the other is read, so a value is
  // either posted or seen by the new branch.
  private volatile @Nullable Branch branch;

  private Gather gather;
  private Driver driver;
  private int index;
  private Promise promise;
  private Promise.Standing standing = Promise.Standing.ABSENT;

  Watch(Gather gather, Driver driver, int index, Promise promise) {
    this.gather = gather;
    this.driver = driver;
    this.index = index;
    this.promise = promise;
  }

  /** Begins to wait, and returns false if the result is there instead. */
  boolean begin() {
    standing = promise.add(this);
    return standing != Promise.Standing.ABSENT;
  }

  @Override
  public void wake() {
    if (branch != null || promise.result() instanceof Failure) {
      driver.post(this);
    }
  }

  @Override
  public void deliver() {
    promote().deliver();
  }

  /** Gives the gather the value if that has arrived, and otherwise a branch that is due to run. */
  void end() {
    Object result = promise.result();
    if (result == null || result instanceof Failure) {
      driver.runNext(promote());
    } else {
      gather.slots[index] = null;
      gather.take(index, result);
    }
  }

  private Branch promote() {
    Branch heir = branch;
    if (heir == null) {
      heir = gather.addBranch(index, promise);
      heir.standing = standing;
      branch = heir;
    }
    return heir;
  }

  /** Says what this waits on, or returns null if that has settled. */
  @Nullable String describe() {
    return promise.result() == null ? promise.describe() : null;
  }
}
