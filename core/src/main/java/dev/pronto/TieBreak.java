package dev.pronto;

import java.util.ArrayList;
import java.util.List;

/**
 * Orders strands that woke together so that, in every race, the earliest-listed operand goes first
 * and a deadline goes after its operand (rule 8). It walks the paths that join the woken strands,
 * once, and nothing above the strand in which they meet.
 */
final class TieBreak {
  private static final byte WOKEN = 1;
  private static final byte IN_TREE = 2;

  private TieBreak() {}

  /** Pushes the woken strands on {@code stack}, the one to go first last. */
  static void push(List<Strand> woken, List<Strand> stack) {
    ArrayList<Strand> unvisited = new ArrayList<>();
    unvisited.add(woken.get(0));
    woken.get(0).marks = IN_TREE;
    for (int i = 0; i < woken.size(); i++) {
      Strand strand = woken.get(i);
      linkUpward(strand, unvisited);
      strand.marks |= WOKEN;
    }
    while (!unvisited.isEmpty()) {
      Strand strand = unvisited.remove(unvisited.size() - 1);
      if ((strand.marks & WOKEN) != 0) {
        stack.add(strand);
      }
      strand.marks = 0;
      if (strand.top instanceof Group group && group.wokenBranches != null) {
        ArrayList<Branch> branches = group.wokenBranches;
        group.wokenBranches = null;
        group.order(branches);
        for (int i = 0; i < branches.size(); i++) {
          unvisited.add(branches.get(i));
        }
      }
    }
  }

  /** Joins a strand to the tree, whose first root is raised only as far as the strand needs. */
  private static void linkUpward(Strand strand, List<Strand> roots) {
    while ((strand.marks & IN_TREE) == 0) {
      if (roots.get(0) instanceof Branch root
          && !root.isEnded()
          && root.depth() >= strand.depth()) {
        Strand parent = link(root);
        parent.marks |= IN_TREE;
        roots.set(0, parent);
        continue;
      }
      strand.marks |= IN_TREE;
      if (!(strand instanceof Branch branch) || branch.isEnded()) {
        roots.add(strand);
        return;
      }
      strand = link(branch);
    }
  }

  /** Lists a branch in its group, and returns the strand of that. */
  private static Strand link(Branch branch) {
    Group group = branch.group;
    if (group.wokenBranches == null) {
      group.wokenBranches = new ArrayList<>();
    }
    group.wokenBranches.add(branch);
    return Unchecked.present(group.parent);
  }
}
