package dev.pronto;

/** The strand that drives one operand of a {@link Group}. */
final class Branch extends Strand {
  Group group;
  int index;
  private boolean hasRival;
  private boolean insideCancellation;

  /** Whether the groups around this strand know that it is busy. */
  private boolean knownBusy;

  Branch(Group group, int index, Strand parent, Node operand) {
    super(parent.driver, operand);
    this.group = group;
    this.index = index;
    this.hasRival = parent.hasRival() || (index > 0 && group.isRace());
    this.insideCancellation = parent.isCancelled() || parent.isInsideCancellation();
  }

  @Override
  boolean hasRival() {
    return hasRival;
  }

  @Override
  int depth() {
    return group.depth;
  }

  @Override
  boolean isInsideCancellation() {
    return insideCancellation;
  }

  @Override
  void becameBusy() {
    for (Strand strand = this; strand instanceof Branch branch && !branch.knownBusy; ) {
      branch.knownBusy = true;
      branch.group.operandIsBusy();
      strand = Unchecked.present(branch.group.parent);
    }
  }

  @Override
  void end(Object result) {
    group.branchEnded(this, result);
  }
}
