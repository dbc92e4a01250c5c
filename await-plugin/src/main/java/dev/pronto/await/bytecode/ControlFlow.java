package dev.pronto.await.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * The control-flow graph of a method before it is edited. A node is the index of an instruction,
 * not counting labels, line numbers or stack map frames.
 */
final class ControlFlow {
  private final List<AbstractInsnNode> instructions = new ArrayList<>();
  private final Map<AbstractInsnNode, Integer> indexes = new HashMap<>();
  private final Map<Integer, FrameNode> mapFrames = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();

  private record Node(
      List<Integer> next, List<Integer> handlers, List<Integer> all, List<Integer> previous) {
    Node() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  ControlFlow(MethodNode method) {
    for (var node : method.instructions) {
      indexes.put(node, instructions.size());
      if (node.getOpcode() >= 0) {
        instructions.add(node);
        nodes.add(new Node());
      } else if (node instanceof FrameNode frame) {
        mapFrames.put(instructions.size(), frame);
      }
    }
    for (var range : method.tryCatchBlocks) {
      int handler = indexOf(range.handler);
      for (int i = indexOf(range.start); i < indexOf(range.end); i++) {
        if (!handlers(i).contains(handler)) {
          handlers(i).add(handler);
        }
      }
    }
    for (int i = 0; i < size(); i++) {
      if (fallsThrough(instruction(i))) {
        next(i).add(i + 1);
      }
      for (var target : jumpTargets(instruction(i))) {
        next(i).add(indexOf(target));
      }
      successors(i).addAll(next(i));
      successors(i).addAll(handlers(i));
      for (int successor : successors(i)) {
        predecessors(successor).add(i);
      }
    }
  }

  int size() {
    return instructions.size();
  }

  AbstractInsnNode instruction(int index) {
    return instructions.get(index);
  }

  int opcode(int index) {
    return instruction(index).getOpcode();
  }

  /** The index of an instruction, or of the one that a label marks. */
  int indexOf(AbstractInsnNode node) {
    return Objects.requireNonNull(indexes.get(node));
  }

  /** The stack map frame of an instruction that is the target of a jump. */
  FrameNode mapFrameAt(int index) {
    return Objects.requireNonNull(mapFrames.get(index));
  }

  /** Where control goes if the instruction does not throw. */
  List<Integer> next(int index) {
    return nodes.get(index).next();
  }

  /** The handlers that cover the instruction, innermost first. */
  List<Integer> handlers(int index) {
    return nodes.get(index).handlers();
  }

  /** Where control may go, by a throw or not. */
  List<Integer> successors(int index) {
    return nodes.get(index).all();
  }

  List<Integer> predecessors(int index) {
    return nodes.get(index).previous();
  }

  /** The instructions that {@code edges} lead to from {@code start}, avoiding {@code barrier}. */
  static BitSet reach(int start, int barrier, IntFunction<List<Integer>> edges) {
    var reached = new BitSet();
    var work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty()) {
      int index = work.pop();
      if (index != barrier && !reached.get(index)) {
        reached.set(index);
        work.addAll(edges.apply(index));
      }
    }
    return reached;
  }

  static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    boolean jumpsOrReturns = opcode >= Opcodes.GOTO && opcode <= Opcodes.RETURN;
    return !jumpsOrReturns && opcode != Opcodes.ATHROW;
  }

  static List<LabelNode> jumpTargets(AbstractInsnNode instruction) {
    var targets = new ArrayList<LabelNode>();
    if (instruction instanceof JumpInsnNode jump) {
      targets.add(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      targets.add(table.dflt);
      targets.addAll(table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.add(lookup.dflt);
      targets.addAll(lookup.labels);
    }
    return targets;
  }
}
