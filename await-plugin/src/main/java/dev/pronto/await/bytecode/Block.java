package dev.pronto.await.bytecode;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The body of a block, and all that is known of it before it is edited.
 *
 * @param awaits the index of each await
 * @param handlers the kind of each exception handler, by the index of its first instruction; none
 *     if there are no awaits, since they do not matter then
 */
record Block(
    MethodNode method,
    ControlFlow flow,
    VerifierTypes types,
    List<Integer> awaits,
    Map<Integer, HandlerKind> handlers,
    Cleanups cleanups) {

  static Block analyse(String owner, MethodNode method, Predicate<AbstractInsnNode> isAwait) {
    ExceptionTable.normalize(method);
    var flow = new ControlFlow(method);
    var types = new VerifierTypes(owner, method);
    var awaits =
        IntStream.range(0, flow.size())
            .filter(index -> isAwait.test(flow.instruction(index)))
            .boxed()
            .toList();
    Map<Integer, HandlerKind> handlers =
        awaits.isEmpty() ? Map.of() : HandlerKind.ofAll(method, flow);
    for (int await : awaits) {
      if (flow.handlers(await).stream().map(handlers::get).anyMatch(HandlerKind.MONITOR::equals)) {
        throw new RewriteException(
            Code.lineOf(flow.instruction(await)), Misuse.SYNCHRONIZED.message());
      }
    }
    return new Block(method, flow, types, awaits, handlers, new Cleanups(flow, types, handlers));
  }

  /** The slot for the frame, above those the compiler used. */
  int frameSlot() {
    return method.maxLocals;
  }

  /** The slot that holds the await to resume at, and 0 once the block is running. */
  int resumePointSlot() {
    return method.maxLocals + 1;
  }

  int firstFreeSlot() {
    return method.maxLocals + 2;
  }

  void insertBefore(int index, AbstractInsnNode... code) {
    method.instructions.insertBefore(flow.instruction(index), Code.of(code));
  }

  void insertAfter(int index, AbstractInsnNode... code) {
    method.instructions.insert(flow.instruction(index), Code.of(code));
  }
}
