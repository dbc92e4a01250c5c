package dev.pronto.await.bytecode;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Turns the body of a block into one method that can suspend and resume.
 *
 * <pre>
 * Object body(captured..., Frame frame) {
 *   if (frame != null) restore the values of frame.resumePoint() and go to its "resume";
 *   try {
 *     ...
 *     token = Frame.pending(x);                              // was: value = x.await();
 *     if (token != null) {
 *       return save(stack, token, live locals, frame, point);
 *       resume: value = frame.awaited();
 *     } else value = Frame.value(x);
 *     ...
 *   } catch (Throwable t) { return Frame.thrown(t, frame); }
 * }
 * </pre>
 *
 * <p>The awaited {@code x} is never stored or merged with another value, so the JIT can remove it.
 *
 * <p>A resumed block enters a loop only through its header, which passes it one level inward. A
 * jump into the middle of a loop is legal, but TeaVM can compile it to the wrong answer.
 *
 * <p>The code that restores values comes before the first line number, where debuggers and coverage
 * tools attribute it to no line.
 */
final class BlockRewriter {
  private final Block block;
  private final FrameClass frame;
  private final boolean keepLocals;
  private final Liveness liveness;
  private final DeferredObjects deferred;
  private final boolean hasThis;

  /** The state in the code that restores values: nothing but {@code this} is assigned. */
  private final State blank;

  private final InsnList prologue = new InsnList();
  private final Map<Integer, LabelNode> routesFromEntry = new TreeMap<>();
  private final Map<Integer, Loop> loopsByHeader = new TreeMap<>();

  /** The way into a loop, and from its header the next hop to each resume point inside. */
  private record Loop(LabelNode entrance, Map<Integer, LabelNode> routes) {}

  private BlockRewriter(Block block, FrameClass frame, boolean keepLocals) {
    this.block = block;
    this.frame = frame;
    this.keepLocals = keepLocals;
    liveness = new Liveness(block.flow());
    deferred = new DeferredObjects(block);
    hasThis = (block.method().access & ACC_STATIC) == 0;
    blank = new State(block.types().onEntry().locals().subList(0, hasThis ? 1 : 0), List.of());
  }

  /** Rewrites the block's method in place, all but its descriptor. */
  static void rewrite(Block block, FrameClass frame, boolean keepLocals) {
    new BlockRewriter(block, frame, keepLocals).rewrite();
  }

  private void rewrite() {
    var loops = new Loops(block.flow());
    Unwinding.guard(block);
    int plain = 0;
    int shielded = 0;
    for (int await : block.awaits()) {
      int point = block.cleanups().isInFinally(await) ? --shielded : ++plain;
      var routes = routesFromEntry;
      for (int header : loops.headersAround(await)) {
        var loop =
            loopsByHeader.computeIfAbsent(
                header, unused -> new Loop(new LabelNode(), new TreeMap<>()));
        routes.put(point, loop.entrance());
        routes = loop.routes();
      }
      routes.put(point, rewriteAwait(await, point));
    }
    loopsByHeader.forEach(this::routeThroughHeader);
    deferred.rewrite();
    block
        .awaits()
        .forEach(await -> block.method().instructions.remove(block.flow().instruction(await)));
    wrapBody();
    StackMaps.complete(block, frame.type(), deferred);
    TeaVmPrecautions.take(block, liveness);
  }

  /** Returns the label of the code that restores the await's values and resumes it. */
  private LabelNode rewriteAwait(int index, int point) {
    var before = block.types().before(index);
    deferred.deferAllIn(before);
    var state = before.pop(1);
    var slots = state.assignedSlots().stream().filter(slot -> mustSave(slot, index)).toList();
    var locals = slots.stream().map(state.locals()::get).toList();
    if (size(locals) + size(state.stack()) > FrameClass.MAX_SAVED_SLOTS) {
      throw new RewriteException(
          Code.lineOf(block.flow().instruction(index)),
          "Too many values are in use across this await(): at most "
              + FrameClass.MAX_SAVED_SLOTS
              + " fit, a long or double counting as two. Move part of the block into a method of"
              + " its own.");
    }
    var layout = frame.layOut(locals, state.stack());
    var settled = new LabelNode();
    var resume = new LabelNode();
    var done = new LabelNode();

    block.insertBefore(
        index,
        new InsnNode(DUP),
        FrameCalls.PENDING.call(),
        new InsnNode(DUP),
        new JumpInsnNode(IFNULL, settled),
        new InsnNode(SWAP),
        new InsnNode(POP));
    slots.forEach(slot -> block.insertBefore(index, Code.load(typeIn(slot, state), slot)));
    block.insertBefore(
        index,
        loadFrame(),
        new IntInsnNode(SIPUSH, point),
        frame.save(layout),
        new InsnNode(ARETURN));
    block.insertBefore(
        index,
        resume,
        state.toFrame(),
        loadFrame(),
        FrameCalls.AWAITED.call(),
        new JumpInsnNode(GOTO, done));
    block.insertBefore(
        index,
        settled,
        before.push(Code.OBJECT.getInternalName()).toFrame(),
        new InsnNode(POP),
        FrameCalls.VALUE.call());
    block.insertBefore(index, done, state.push(Code.OBJECT.getInternalName()).toFrame());
    return restore(state, slots, layout, resume);
  }

  private boolean mustSave(int slot, int index) {
    return isThis(slot)
        || ((keepLocals || liveness.isLive(slot, index))
            && !State.isNull(block.types().before(index).locals().get(slot)));
  }

  private LabelNode restore(
      State state, List<Integer> saved, FrameClass.Layout layout, LabelNode resume) {
    var start = new LabelNode();
    emit(start, blank.toFrame());
    for (int slot : state.assignedSlots()) {
      if (!isThis(slot)) {
        var type = typeIn(slot, state);
        if (saved.contains(slot)) {
          emit(loadFrame(), frame.read(layout.locals().get(saved.indexOf(slot))));
        } else {
          emit(Code.zero(type));
        }
        emit(Code.store(type, slot));
      }
    }
    for (int i = 0; i < state.stack().size(); i++) {
      if (State.isNull(state.stack().get(i))) {
        emit(Code.zero(Code.OBJECT));
      } else {
        emit(loadFrame(), frame.read(layout.stack().get(i)));
      }
    }
    emit(loadFrame(), frame.clear());
    emit(Code.zero(Type.INT_TYPE), Code.store(Type.INT_TYPE, block.resumePointSlot()));
    emit(new JumpInsnNode(GOTO, resume));
    return start;
  }

  private void routeThroughHeader(int index, Loop loop) {
    var state = block.types().before(index);
    deferred.deferAllIn(state);
    var header = new LabelNode();
    var inward = new LabelNode();
    var running = new LabelNode();

    // The test goes right after the header's stack map frame, ahead of any code inserted since.
    // The line begins after the test, so a breakpoint on it is not hit on the way through.
    var code = block.method().instructions;
    var anchor = block.flow().mapFrameAt(index);
    for (var node = anchor.getPrevious(); node != null && node.getOpcode() < 0; ) {
      var previous = node.getPrevious();
      if (node instanceof LineNumberNode line) {
        code.remove(line);
        code.insert(anchor, new LineNumberNode(line.line, running));
      }
      node = previous;
    }
    code.insertBefore(anchor, header);
    code.insert(anchor, Code.of(loadResumePoint(), new JumpInsnNode(IFNE, inward), running));

    emit(loop.entrance(), blank.toFrame());
    for (int slot : state.assignedSlots()) {
      if (!isThis(slot)) {
        emit(Code.zero(typeIn(slot, state)), Code.store(typeIn(slot, state), slot));
      }
    }
    state.stack().forEach(type -> emit(Code.zero(State.typeOf(type))));
    emit(new JumpInsnNode(GOTO, header));

    emit(inward, state.toFrame());
    for (int i = state.stack().size() - 1; i >= 0; i--) {
      emit(Code.pop(State.typeOf(state.stack().get(i))));
    }
    prologue.add(dispatch(loop.routes()));
  }

  private void wrapBody() {
    var method = block.method();
    var body = new LabelNode();
    var end = new LabelNode();
    var escaped = new LabelNode();
    var entry =
        Code.of(
            Code.load(Code.OBJECT, block.types().onEntry().locals().size()),
            Code.store(Code.OBJECT, block.frameSlot()),
            Code.zero(Type.INT_TYPE),
            Code.store(Type.INT_TYPE, block.resumePointSlot()));
    if (routesFromEntry.isEmpty()) {
      entry.add(new JumpInsnNode(GOTO, body));
    } else {
      entry.add(
          Code.of(
              loadFrame(),
              new JumpInsnNode(IFNULL, body),
              loadFrame(),
              FrameCalls.RESUME_POINT.call(),
              Code.store(Type.INT_TYPE, block.resumePointSlot())));
      entry.add(dispatch(routesFromEntry));
    }
    prologue.insert(entry);
    emit(escaped, blank.push(HandlerKind.THROWABLE).toFrame());
    emit(loadFrame(), FrameCalls.THROWN.call(), new InsnNode(ARETURN));
    emit(body, block.types().onEntry().toFrame());
    method.instructions.insert(prologue);
    method.instructions.add(end);
    method.tryCatchBlocks.add(new TryCatchBlockNode(body, end, escaped, HandlerKind.THROWABLE));
  }

  /** Jumps to the route of the resume point. The first route serves as the default. */
  private InsnList dispatch(Map<Integer, LabelNode> routes) {
    var fallback = routes.values().iterator().next();
    var others = new TreeMap<>(routes);
    others.values().removeIf(fallback::equals);
    if (others.isEmpty()) {
      return Code.of(new JumpInsnNode(GOTO, fallback));
    }
    return Code.of(
        loadResumePoint(),
        new LookupSwitchInsnNode(
            fallback,
            others.keySet().stream().mapToInt(Integer::intValue).toArray(),
            others.values().toArray(LabelNode[]::new)));
  }

  private void emit(AbstractInsnNode... code) {
    prologue.add(Code.of(code));
  }

  private boolean isThis(int slot) {
    return hasThis && slot == 0;
  }

  private AbstractInsnNode loadFrame() {
    return Code.load(Code.OBJECT, block.frameSlot());
  }

  private AbstractInsnNode loadResumePoint() {
    return Code.load(Type.INT_TYPE, block.resumePointSlot());
  }

  private static Type typeIn(int slot, State state) {
    return State.typeOf(state.locals().get(slot));
  }

  private static int size(List<Object> types) {
    return types.stream().map(State::typeOf).mapToInt(Type::getSize).sum();
  }
}
