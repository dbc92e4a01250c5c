package dev.pronto.await.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The types the verifier sees before each instruction. They come from the compiler's own stack map
 * frames, so no common supertype is ever guessed.
 */
final class VerifierTypes {
  private final List<State> states = new ArrayList<>();
  private final State onEntry;

  /** Analyses {@code method}, and restates the unfinished objects in its frames as in a State. */
  VerifierTypes(String owner, MethodNode method) {
    var analyzer = new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    onEntry = new State(List.copyOf(analyzer.locals), List.of());
    var allocations = new HashMap<Object, Object>();
    for (var node : method.instructions) {
      if (node.getOpcode() >= 0) {
        states.add(
            new State(
                resolve(analyzer.locals, allocations),
                State.values(resolve(analyzer.stack, allocations))));
      }
      node.accept(analyzer);
      if (node.getOpcode() == Opcodes.NEW) {
        allocations.put(analyzer.stack.get(analyzer.stack.size() - 1), node);
      } else if (node instanceof FrameNode frame) {
        frame.local = resolve(frame.local, allocations);
        frame.stack = resolve(frame.stack, allocations);
      }
    }
  }

  State onEntry() {
    return onEntry;
  }

  State before(int index) {
    return states.get(index);
  }

  private static List<Object> resolve(List<Object> types, Map<Object, Object> allocations) {
    var resolved = new ArrayList<>(types);
    resolved.replaceAll(
        type -> {
          if (type instanceof LabelNode label) {
            return Code.at(label);
          }
          return type instanceof Label ? allocations.getOrDefault(type, type) : type;
        });
    return resolved;
  }
}
