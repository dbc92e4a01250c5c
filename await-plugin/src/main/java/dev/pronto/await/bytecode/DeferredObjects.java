package dev.pronto.await.bytecode;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Handles {@code new Foo(x.await())}. The JVM does not let an object be stored before its
 * constructor has run, so null stands in for it, and it is made once its arguments are known. The
 * first {@code NEW} stays, so that the class is still initialised before they are evaluated.
 */
final class DeferredObjects {
  private final Block block;
  private final Set<TypeInsnNode> deferred = new LinkedHashSet<>();

  DeferredObjects(Block block) {
    this.block = block;
  }

  /** Defers the unfinished objects at a point where the block can be entered. */
  void deferAllIn(State state) {
    Stream.concat(state.locals().stream(), state.stack().stream())
        .filter(TypeInsnNode.class::isInstance)
        .forEach(allocation -> deferred.add((TypeInsnNode) allocation));
  }

  boolean contains(TypeInsnNode allocation) {
    return deferred.contains(allocation);
  }

  void rewrite() {
    for (int index = 0; index < block.flow().size(); index++) {
      var instruction = block.flow().instruction(index);
      if (instruction instanceof TypeInsnNode allocation && contains(allocation)) {
        block.insertAfter(index, new InsnNode(Opcodes.POP), new InsnNode(Opcodes.ACONST_NULL));
      } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
        allocateBefore(call, block.types().before(index));
      }
    }
  }

  private void allocateBefore(MethodInsnNode constructor, State state) {
    var arguments = Type.getArgumentTypes(constructor.desc);
    int receiver = state.stack().size() - arguments.length - 1;
    if (!(state.stack().get(receiver) instanceof TypeInsnNode allocation && contains(allocation))) {
      return;
    }
    var code = new InsnList();
    var reload = new InsnList();
    int slot = block.firstFreeSlot();
    for (var argument : arguments) {
      code.insert(Code.store(argument, slot));
      reload.add(Code.load(argument, slot));
      slot += argument.getSize();
    }
    // The Eclipse compiler makes no second reference to an object that is not used.
    boolean used = receiver > 0 && allocation.equals(state.stack().get(receiver - 1));
    code.add(new InsnNode(used ? Opcodes.POP2 : Opcodes.POP));
    code.add(new TypeInsnNode(Opcodes.NEW, allocation.desc));
    if (used) {
      code.add(new InsnNode(Opcodes.DUP));
    }
    code.add(reload);
    block.method().instructions.insertBefore(constructor, code);
  }
}
