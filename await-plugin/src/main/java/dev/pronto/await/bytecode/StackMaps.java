package dev.pronto.await.bytecode;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Brings the stack map frames of an edited block, the compiler's and ours, to their final form. */
final class StackMaps {
  private StackMaps() {}

  static void complete(Block block, Type frameType, DeferredObjects deferred) {
    var code = block.method().instructions;
    // A frame names an unfinished object by the label of its NEW. Inserted code may have come
    // between the two, so each NEW gets a label of its own.
    Map<TypeInsnNode, LabelNode> labels = new HashMap<>();
    UnaryOperator<Object> finish =
        type -> {
          if (!(type instanceof TypeInsnNode allocation)) {
            return type;
          }
          return deferred.contains(allocation)
              ? Opcodes.NULL
              : labels.computeIfAbsent(allocation, unused -> new LabelNode());
        };
    FrameNode atSameOffset = null;
    for (var node : code.toArray()) {
      if (node.getOpcode() >= 0) {
        atSameOffset = null;
      } else if (node instanceof FrameNode frame) {
        if (atSameOffset != null) {
          code.remove(atSameOffset); // The later one is the compiler's, and allows more paths.
        }
        atSameOffset = frame;
        frame.local.replaceAll(finish);
        frame.stack.replaceAll(finish);
        int used = frame.local.stream().map(State::typeOf).mapToInt(Type::getSize).sum();
        for (; used < block.frameSlot(); used++) {
          frame.local.add(Opcodes.TOP);
        }
        frame.local.add(frameType.getInternalName());
        frame.local.add(Opcodes.INTEGER);
      }
    }
    labels.forEach(code::insertBefore);
  }
}
