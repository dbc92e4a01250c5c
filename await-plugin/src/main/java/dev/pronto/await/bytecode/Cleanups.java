package dev.pronto.await.bytecode;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the code of {@code finally} clauses, without debug information.
 *
 * <p>A compiler writes a clause once as an exception handler, and again at every way out of its
 * {@code try}. The handler is found from the exception table. Each other copy begins where control
 * leaves the handler's ranges, and is found by walking it in step with the handler.
 */
final class Cleanups {
  private final ControlFlow flow;
  private final VerifierTypes types;
  private final Map<Integer, BitSet> codeByHandler = new TreeMap<>();
  private final BitSet inAnyCopy = new BitSet();

  Cleanups(ControlFlow flow, VerifierTypes types, Map<Integer, HandlerKind> handlers) {
    this.flow = flow;
    this.types = types;
    handlers.forEach(
        (handler, kind) -> {
          if (kind == HandlerKind.FINALLY) {
            codeByHandler.put(handler, findHandlerCode(handler));
          }
        });
    codeByHandler.forEach(this::markCopies);
  }

  /** Whether the instruction was written inside a finally clause. */
  boolean isInFinally(int index) {
    return inAnyCopy.get(index);
  }

  /** The instructions of a finally handler, up to its rethrow if it has one. */
  BitSet codeOf(int handler) {
    return Objects.requireNonNull(codeByHandler.get(handler));
  }

  /**
   * A clause that always returns or jumps has no rethrow. It ends where the variable that holds the
   * exception goes out of scope, or at code that can be reached without it.
   */
  private BitSet findHandlerCode(int handler) {
    if (!(flow.instruction(handler) instanceof VarInsnNode thrown)) {
      // The Eclipse compiler keeps no such variable, so nothing marks the end of the clause.
      throw new RewriteException(
          Code.lineOf(flow.instruction(handler)), Misuse.ABRUPT_FINALLY.message());
    }
    var outside = ControlFlow.reach(0, handler, flow::successors);
    int end = handler + 1;
    while (end < flow.size() && !outside.get(end) && holds(thrown.var, end)) {
      if (isRethrow(end, thrown.var)) {
        end += 2;
        break;
      }
      end++;
    }
    var code = new BitSet();
    code.set(handler, end);
    return code;
  }

  private boolean isRethrow(int index, int slot) {
    return isAccess(index, Opcodes.ALOAD, slot) && flow.opcode(index + 1) == Opcodes.ATHROW;
  }

  private boolean holds(int slot, int index) {
    var locals = types.before(index).locals();
    return slot < locals.size()
        && HandlerKind.THROWABLE.equals(locals.get(slot))
        && !isAccess(index, Opcodes.ASTORE, slot);
  }

  private boolean isAccess(int index, int opcode, int slot) {
    return flow.instruction(index) instanceof VarInsnNode access
        && access.getOpcode() == opcode
        && access.var == slot;
  }

  private void markCopies(int handler, BitSet code) {
    inAnyCopy.or(code);
    int last = code.length() - 1;
    var clause = (BitSet) code.clone();
    if (last > handler && isRethrow(last - 1, ((VarInsnNode) flow.instruction(handler)).var)) {
      clause.clear(last - 1, last + 1);
    }
    for (int covered : flow.predecessors(handler)) {
      for (int exit : flow.next(covered)) {
        if (!flow.handlers(exit).contains(handler)) {
          markCopy(clause, handler + 1, exit);
        }
      }
    }
  }

  private record Step(int original, int copy) {}

  private void markCopy(BitSet clause, int originalStart, int copyStart) {
    var seen = new HashSet<Step>();
    var work = new ArrayDeque<>(List.of(new Step(originalStart, copyStart)));
    while (!work.isEmpty()) {
      var step = work.pop();
      int original = skipGotos(step.original());
      int copy = skipGotos(step.copy());
      if (!clause.get(original)
          || flow.opcode(original) != flow.opcode(copy)
          || !seen.add(new Step(original, copy))) {
        continue;
      }
      inAnyCopy.set(copy);
      pair(flow.next(original), flow.next(copy), work);
      // javac leaves some stores uncovered, depending on the slot, which differs between copies.
      if (!Code.isStore(flow.instruction(original))) {
        pair(flow.handlers(original), flow.handlers(copy), work);
      }
    }
  }

  private static void pair(List<Integer> originals, List<Integer> copies, ArrayDeque<Step> work) {
    for (int i = 0; i < Math.min(originals.size(), copies.size()); i++) {
      work.push(new Step(originals.get(i), copies.get(i)));
    }
  }

  /** Copies differ in their jumps, as compilers shorten chains of them. */
  private int skipGotos(int index) {
    var seen = new BitSet();
    while (flow.opcode(index) == Opcodes.GOTO && !seen.get(index)) {
      seen.set(index);
      index = flow.next(index).get(0);
    }
    return index;
  }
}
