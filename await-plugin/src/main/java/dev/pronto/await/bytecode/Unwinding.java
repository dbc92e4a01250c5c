package dev.pronto.await.bytecode;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Makes sure that a cancelled block runs nothing but cleanup.
 *
 * <p>A cancelled await throws. Control can return from a throw to ordinary code in only two ways:
 * through a catch clause, or by a jump or return out of a finally clause. Both get a guard that
 * throws again. Only handlers around a cancellable await are guarded, so try statements and loops
 * written inside a finally clause work as usual.
 */
final class Unwinding {
  private final Block block;
  private final ControlFlow flow;

  private Unwinding(Block block) {
    this.block = block;
    this.flow = block.flow();
  }

  static void guard(Block block) {
    new Unwinding(block).guardHandlers();
  }

  private void guardHandlers() {
    var guarded = new TreeSet<Integer>();
    for (int await : block.awaits()) {
      if (!block.cleanups().isInFinally(await)) {
        guarded.addAll(flow.handlers(await));
      }
    }
    var finallyCode = new BitSet();
    for (int handler : guarded) {
      if (block.handlers().get(handler) == HandlerKind.FINALLY) {
        finallyCode.or(block.cleanups().codeOf(handler));
      }
    }
    for (int handler : guarded) {
      var kind = block.handlers().get(handler);
      if (kind == HandlerKind.CATCH) {
        block.insertBefore(
            handler, new InsnNode(Opcodes.DUP), loadFrame(), FrameCalls.ENTER_CATCH.call());
      } else if (kind == HandlerKind.FINALLY) {
        // Coverage tools recognise a finally handler by its shape, so it is kept where it can be.
        if (flow.predecessors(handler).stream().anyMatch(finallyCode::get)) {
          block.insertBefore(handler, loadFrame(), FrameCalls.ENTER_FINALLY.call());
        }
        var code = block.cleanups().codeOf(handler);
        code.stream().forEach(index -> guardExits(index, code));
      }
    }
  }

  /** The guards stay beside the instruction, so the same finally clauses enclose them. */
  private void guardExits(int index, BitSet clause) {
    var instruction = flow.instruction(index);
    boolean leaves = flow.next(index).stream().anyMatch(next -> !clause.get(next));
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.ARETURN || (opcode == Opcodes.GOTO && leaves)) {
      block.insertBefore(index, loadFrame(), FrameCalls.LEAVE_FINALLY.call());
    } else if (leaves) {
      var code = detourJumps(index, clause);
      if (ControlFlow.fallsThrough(instruction) && !clause.get(index + 1)) {
        code.add(Code.of(loadFrame(), FrameCalls.LEAVE_FINALLY.call()));
      }
      block.method().instructions.insert(instruction, code);
    }
  }

  /** Sends each branch that leaves the clause through a guard, and returns those guards. */
  private InsnList detourJumps(int index, BitSet clause) {
    var instruction = flow.instruction(index);
    var detours = new LinkedHashMap<LabelNode, LabelNode>();
    retarget(
        instruction,
        target ->
            clause.get(flow.indexOf(target))
                ? target
                : detours.computeIfAbsent(target, unused -> new LabelNode()));
    var code = new InsnList();
    if (detours.isEmpty()) {
      return code;
    }
    int opcode = instruction.getOpcode();
    boolean compares = opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE;
    var state = block.types().before(index).pop(compares ? 2 : 1);
    detours.forEach(
        (target, detour) ->
            code.add(
                Code.of(
                    detour,
                    state.toFrame(),
                    loadFrame(),
                    FrameCalls.LEAVE_FINALLY.call(),
                    new JumpInsnNode(Opcodes.GOTO, target))));
    if (ControlFlow.fallsThrough(instruction)) {
      var notTaken = new LabelNode();
      code.insert(new JumpInsnNode(Opcodes.GOTO, notTaken));
      code.add(Code.of(notTaken, state.toFrame()));
    }
    return code;
  }

  private static void retarget(AbstractInsnNode instruction, UnaryOperator<LabelNode> change) {
    if (instruction instanceof JumpInsnNode jump) {
      jump.label = change.apply(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      table.dflt = change.apply(table.dflt);
      table.labels.replaceAll(change);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      lookup.dflt = change.apply(lookup.dflt);
      lookup.labels.replaceAll(change);
    }
  }

  private AbstractInsnNode loadFrame() {
    return Code.load(Code.OBJECT, block.frameSlot());
  }
}
