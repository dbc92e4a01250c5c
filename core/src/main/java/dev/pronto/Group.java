package dev.pronto;

import static dev.pronto.Failure.STOPPED;
import static dev.pronto.Unchecked.present;

import dev.pronto.internal.Failures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A leaf that runs, cancels and joins operands: the one mechanism behind zips, races, deadlines,
 * shields and scopes. Each pending operand gets a {@link Branch} on the same driver, so a group
 * needs no locks, and groups nest to any depth without recursion.
 *
 * <p>Operands are started in order, each advanced as far as it goes before the next is started.
 * Once there is a verdict, or the group is cancelled, every operand that has not ended is
 * cancelled, started or not. The group settles only when all have ended.
 */
abstract class Group extends Work {
  private static final @Nullable Object[] NO_SLOTS = {};
  private static final int BRANCHES_DESCRIBED = 3;

  /** For each operand, its {@code Async}, then its branch, then whatever the subclass keeps. */
  @Nullable Object[] slots;

  /** How many of the slots are in use. */
  int size;

  private int started;

  /** Branches that have not ended. */
  int live;

  /** The strand that this group is on top of, while it is. */
  @Nullable Strand parent;

  /** More than the depth of any group around this one, once this has had a branch. */
  int depth;

  /** Whether the parent is on the driver's stack, under the branch being started or ended. */
  private boolean parentDue;

  boolean cancelling;

  /** Whether an operand was stopped by the cancellation of this group. */
  boolean cutShort;

  private @Nullable Object verdict;
  private @Nullable Failures cleanupFailures;

  /** The operands' own failures, other than the verdict; no more than could be suppressed. */
  private @Nullable ArrayList<Failure> siblingFailures;

  /** Scratch space for {@link TieBreak}. */
  @Nullable ArrayList<Branch> wokenBranches;

  Group(@Nullable Object[] operands) {
    this.slots = operands;
    this.size = operands.length;
  }

  /** Takes an operand's result, other than {@code STOPPED}, while there is no verdict. */
  abstract void accept(int index, Object result);

  /** Returns the result if all operands have ended, none cut short, with no verdict. */
  Object resultOfAll() {
    return Failure.CANCELLED;
  }

  /** Looks at what may have changed since the last wake, before any operand is started. */
  void attend(Strand strand) {
    if (strand.isCancelled()) {
      cancelOperands();
    }
  }

  /** Adds an operand after the last, if the group has more and there is room. */
  boolean addOperand() {
    return false;
  }

  /** Whether {@link #addOperand} may have something to do. */
  boolean hasRoom() {
    return false;
  }

  /** Puts a {@link Watch} on an operand instead of a branch, if that will do. */
  boolean watch(Strand strand, int index, Node operand) {
    return false;
  }

  /** Whether to wait, now that all operands have been started. */
  boolean mustWait(Strand strand) {
    return live > 0;
  }

  /** Learns that an operand is going on and on without suspending. */
  void operandIsBusy() {}

  boolean isRace() {
    return false;
  }

  /** Sorts branches that woke together into the order in which they should be advanced. */
  void order(List<Branch> branches) {}

  /** Takes what has settled already, and returns the result or this group to be driven. */
  final <A extends @Nullable Object> Async<A> begin() {
    do {
      if (started == size && !addOperand()) {
        return Carrier.ofResult(conclude(null));
      }
    } while (takeIfSettled());
    return Carrier.of(this);
  }

  @Override
  final @Nullable Object proceed(Strand strand, @Nullable Object input) {
    parent = strand;
    boolean wentStraightOn = parentDue;
    parentDue = false;
    attend(strand);
    if (wentStraightOn && (started < size || hasRoom()) && strand.stepAside()) {
      return null;
    }
    while (started < size || addOperand()) {
      if ((!takeIfSettled() && startBranch(strand)) || (hasRoom() && strand.stepAside())) {
        return null;
      }
    }
    return mustWait(strand) ? null : conclude(strand);
  }

  private boolean takeIfSettled() {
    Async<?> operand = Unchecked.cast(slots[started]);
    Object result = Carrier.resultOf(operand);
    if (result == null) {
      if (!cancelling || !Carrier.pendingNodeOf(operand).ignoresCancellation()) {
        return false;
      }
      result = STOPPED;
    }
    slots[started] = null;
    take(started++, cancelling ? result : Failure.seenFromOutside(result));
    return true;
  }

  /** Starts the next operand, and returns whether it must be advanced before the group goes on. */
  private boolean startBranch(Strand strand) {
    int index = started++;
    Node operand = Carrier.pendingNodeOf(Unchecked.cast(slots[index]));
    if (watch(strand, index, operand)) {
      return false;
    }
    Branch branch = addBranch(index, operand);
    if (cancelling) {
      branch.startCancelled();
    }
    if (branch.prime()) {
      return false;
    }
    parentDue = true;
    strand.driver.runNext(strand);
    strand.driver.runNext(branch);
    return true;
  }

  final Branch addBranch(int index, Node operand) {
    Strand strand = present(parent);
    depth = strand.depth() + 1;
    Branch branch = new Branch(this, index, strand, operand);
    slots[index] = branch;
    live++;
    return branch;
  }

  final void branchEnded(Branch branch, Object result) {
    slots[branch.index] = null;
    live--;
    keepCleanupFailures(branch.takeCleanupFailures());
    take(branch.index, result);
    if (!parentDue && (live == 0 || hasRoom())) {
      parentDue = true;
      branch.driver.runNext(present(parent));
    }
  }

  /** Takes the result of an operand. */
  final void take(int index, Object result) {
    if (result == STOPPED) {
      cutShort = true;
    } else if (verdict == null) {
      accept(index, result);
    } else if (result instanceof Failure failure) {
      keepSiblingFailure(failure);
    }
  }

  void keepSiblingFailure(Failure failure) {
    if (failure == Failure.CANCELLED) {
      return;
    }
    failure.observe();
    if (siblingFailures == null) {
      siblingFailures = new ArrayList<>();
    }
    if (siblingFailures.size() < Failures.MOST_SUPPRESSED) {
      siblingFailures.add(failure);
    } else {
      keepCleanupFailures(failure.takeRiders());
    }
  }

  final void keepCleanupFailures(@Nullable Failures failures) {
    cleanupFailures = Failures.concat(cleanupFailures, failures);
  }

  /** Fixes the result, which appears once the other operands have been cancelled and joined. */
  final void decide(Object result) {
    verdict = result;
    cancelOperands();
  }

  void cancelOperands() {
    if (cancelling) {
      return;
    }
    cancelling = true;
    // Backwards, because the strand that is cancelled last is advanced first.
    for (int i = started - 1, left = live; left > 0; i--) {
      if (slots[i] instanceof Branch branch) {
        branch.requestCancel();
        left--;
      }
    }
  }

  /** Returns the result of a group whose operands were cut short, with no verdict. */
  Object resultIfCutShort() {
    return STOPPED;
  }

  private Object conclude(@Nullable Strand strand) {
    Object result = verdict != null ? verdict : cutShort ? resultIfCutShort() : resultOfAll();
    result = Cleanup.deliver(strand, result, cleanupFailures);
    if (siblingFailures != null) {
      for (int i = 0; i < siblingFailures.size(); i++) {
        result = Cleanup.deliverSibling(strand, result, siblingFailures.get(i));
      }
      siblingFailures = null;
    }
    slots = NO_SLOTS;
    parent = null;
    verdict = null;
    return result;
  }

  /** Says what the first few branches wait on. It reads racily: for messages only. */
  final String describeBranches(int levels) {
    StringBuilder text = new StringBuilder();
    int described = 0;
    for (Object slot : slots) {
      String wait =
          slot instanceof Branch branch
              ? branch.describeWait(levels)
              : slot instanceof Watch watch ? watch.describe() : null;
      if (wait != null) {
        text.append(described == 0 ? " (" : "; ");
        if (described++ == BRANCHES_DESCRIBED) {
          return text + "...)";
        }
        text.append(wait);
      }
    }
    return described == 0 ? "" : text + ")";
  }
}
