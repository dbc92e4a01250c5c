package dev.pronto.await.bytecode;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Takes two kinds of instruction out of every exception range. Neither can throw, so the JVM sees
 * no difference, but TeaVM 0.16 can compile them to the wrong answer while they are covered.
 *
 * <ul>
 *   <li>An assignment to a variable that a handler reads. TeaVM can give the handler the value from
 *       the wrong side of it. Once it is uncovered, each covered stretch has only one value.
 *   <li>A handler's first instruction. TeaVM can write the handler inside a JavaScript catch clause
 *       that it shares with the enclosing try, which then misses what the handler throws.
 * </ul>
 */
final class TeaVmPrecautions {
  private TeaVmPrecautions() {}

  /** Must come after every other edit of the method. */
  static void take(Block block, Liveness liveness) {
    var flow = block.flow();
    var method = block.method();
    var exposed = new LinkedHashSet<AbstractInsnNode>();
    for (int index = 0; index < flow.size(); index++) {
      int slot = slotAssignedBy(flow.instruction(index));
      if (slot >= 0 && flow.handlers(index).stream().anyMatch(at -> liveness.isLive(slot, at))) {
        exposed.add(flow.instruction(index));
      }
    }
    method.tryCatchBlocks.forEach(range -> exposed.add(Code.at(range.handler)));
    exposed.forEach(instruction -> uncover(method, instruction));
  }

  /** Returns -1 if the instruction assigns no variable. */
  private static int slotAssignedBy(AbstractInsnNode instruction) {
    if (instruction instanceof IincInsnNode increment) {
      return increment.var;
    }
    return instruction instanceof VarInsnNode store && Code.isStore(store) ? store.var : -1;
  }

  private static void uncover(MethodNode method, AbstractInsnNode instruction) {
    var code = method.instructions;
    var before = new LabelNode();
    var after = new LabelNode();
    code.insertBefore(instruction, before);
    code.insert(instruction, after);
    int index = code.indexOf(instruction);
    var ranges = new ArrayList<TryCatchBlockNode>();
    for (var range : method.tryCatchBlocks) {
      if (code.indexOf(range.start) < index && index < code.indexOf(range.end)) {
        ranges.add(new TryCatchBlockNode(range.start, before, range.handler, range.type));
        range.start = after;
      }
      ranges.add(range);
    }
    // The JVM refuses an empty range.
    ranges.removeIf(range -> code.indexOf(Code.at(range.start)) > code.indexOf(range.end));
    method.tryCatchBlocks = ranges;
  }
}
