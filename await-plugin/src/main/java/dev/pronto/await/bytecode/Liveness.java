package dev.pronto.await.bytecode;

import java.util.Arrays;
import java.util.BitSet;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which local variables may still be read, so that a suspended block keeps no others alive. */
final class Liveness {
  private final BitSet[] liveBefore;

  Liveness(ControlFlow flow) {
    liveBefore = new BitSet[flow.size()];
    Arrays.setAll(liveBefore, unused -> new BitSet());
    var stale = new BitSet();
    stale.set(0, flow.size());
    while (!stale.isEmpty()) {
      int index = stale.length() - 1;
      stale.clear(index);
      var live = compute(flow, index);
      if (!live.equals(liveBefore[index])) {
        liveBefore[index] = live;
        flow.predecessors(index).forEach(stale::set);
      }
    }
  }

  boolean isLive(int slot, int index) {
    return liveBefore[index].get(slot);
  }

  private BitSet compute(ControlFlow flow, int index) {
    var live = new BitSet();
    flow.next(index).forEach(next -> live.or(liveBefore[next]));
    var instruction = flow.instruction(index);
    if (instruction instanceof VarInsnNode access) {
      live.set(access.var, !Code.isStore(access));
    } else if (instruction instanceof IincInsnNode increment) {
      live.set(increment.var);
    }
    flow.handlers(index).forEach(handler -> live.or(liveBefore[handler]));
    return live;
  }
}
