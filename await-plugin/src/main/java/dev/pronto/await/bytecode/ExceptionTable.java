package dev.pronto.await.bytecode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Compilers know that a handler's first instruction cannot throw, and are careless about which
 * ranges cover it. Code that can throw is about to go there, so this makes the table exact.
 */
final class ExceptionTable {
  private ExceptionTable() {}

  static void normalize(MethodNode method) {
    var flow = new ControlFlow(method);
    stopFinallyCoveringItself(method, flow);
    coverHandlerEntries(method, flow);
  }

  private static void stopFinallyCoveringItself(MethodNode method, ControlFlow flow) {
    for (var range : method.tryCatchBlocks) {
      if (HandlerKind.of(range) == HandlerKind.FINALLY
          && covers(range, flow.indexOf(range.handler), flow)) {
        range.end = range.handler;
      }
    }
    method.tryCatchBlocks.removeIf(range -> flow.indexOf(range.start) == flow.indexOf(range.end));
  }

  /** javac drops a range that would cover only the store that begins an empty catch clause. */
  private static void coverHandlerEntries(MethodNode method, ControlFlow flow) {
    var ranges = method.tryCatchBlocks;
    var repaired = new ArrayList<TryCatchBlockNode>();
    var done = new HashSet<List<Integer>>();
    for (int i = 0; i < ranges.size(); i++) {
      var outer = ranges.get(i);
      repaired.add(outer);
      if (HandlerKind.of(outer) == HandlerKind.CATCH) {
        continue;
      }
      int cleanup = flow.indexOf(outer.handler);
      for (var inner : ranges.subList(0, i)) {
        int entry = flow.indexOf(inner.handler);
        if (entry < cleanup
            && covers(outer, flow.indexOf(inner.start), flow)
            && !flow.handlers(entry).contains(cleanup)
            && done.add(List.of(entry, cleanup))) {
          var end = new LabelNode();
          method.instructions.insert(flow.instruction(entry), end);
          repaired.add(new TryCatchBlockNode(inner.handler, end, outer.handler, outer.type));
        }
      }
    }
    method.tryCatchBlocks = repaired;
  }

  private static boolean covers(TryCatchBlockNode range, int index, ControlFlow flow) {
    return flow.indexOf(range.start) <= index && index < flow.indexOf(range.end);
  }
}
