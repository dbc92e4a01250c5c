package dev.pronto.await.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.MONITOREXIT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The source construct that an exception handler was compiled from. */
enum HandlerKind {
  CATCH,
  /** A finally clause. The Eclipse compiler closes resources with these too. */
  FINALLY,
  /** The handler with which javac closes a resource. */
  RESOURCE,
  /** The handler that leaves a synchronized statement. */
  MONITOR;

  static final String THROWABLE = "java/lang/Throwable";

  private static final List<Object> CLOSES_RESOURCE =
      List.of(ASTORE, ALOAD, "close", GOTO, ASTORE, ALOAD, ALOAD, "addSuppressed", ALOAD, ATHROW);

  /** Classifies every handler of a method, by the index of its first instruction. */
  static Map<Integer, HandlerKind> ofAll(MethodNode method, ControlFlow flow) {
    var kinds = new TreeMap<Integer, HandlerKind>();
    method.tryCatchBlocks.forEach(range -> kinds.put(flow.indexOf(range.handler), of(range)));
    return kinds;
  }

  static HandlerKind of(TryCatchBlockNode range) {
    var shape = shape(range.handler);
    if (range.type == null) {
      return shape.subList(0, Math.min(3, shape.size())).contains(MONITOREXIT) ? MONITOR : FINALLY;
    }
    if (shape.indexOf(IFNULL) == 2) {
      shape.subList(1, 3).clear(); // The null check of a resource that may be null.
    }
    shape.subList(Math.min(CLOSES_RESOURCE.size(), shape.size()), shape.size()).clear();
    return range.type.equals(THROWABLE) && shape.equals(CLOSES_RESOURCE) ? RESOURCE : CATCH;
  }

  /** The first few instructions from {@code node}: calls by name, the rest by opcode. */
  private static List<Object> shape(AbstractInsnNode start) {
    var shape = new ArrayList<Object>();
    for (var node = start; node != null && shape.size() < 12; node = node.getNext()) {
      if (node.getOpcode() >= 0) {
        shape.add(node instanceof MethodInsnNode call ? call.name : node.getOpcode());
      }
    }
    return shape;
  }
}
