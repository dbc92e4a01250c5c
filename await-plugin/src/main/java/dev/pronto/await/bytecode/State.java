package dev.pronto.await.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FrameNode;

/**
 * The types of the locals and the operand stack at one point. A type is written as in a {@link
 * FrameNode}, except that an object whose constructor has not run is its {@code NEW} instruction.
 *
 * @param locals one entry a slot, so a long or double is followed by {@code TOP}
 * @param stack one entry a value, bottom first
 */
record State(List<Object> locals, List<Object> stack) {
  /** The type to load, store and pass a value as. */
  static Type typeOf(Object verifierType) {
    if (verifierType instanceof String name) {
      return Type.getObjectType(name);
    } else if (Opcodes.INTEGER.equals(verifierType)) {
      return Type.INT_TYPE;
    } else if (Opcodes.LONG.equals(verifierType)) {
      return Type.LONG_TYPE;
    } else if (Opcodes.FLOAT.equals(verifierType)) {
      return Type.FLOAT_TYPE;
    } else if (Opcodes.DOUBLE.equals(verifierType)) {
      return Type.DOUBLE_TYPE;
    }
    return Code.OBJECT;
  }

  /** Whether the value is known to be null, as a deferred object is until it is constructed. */
  static boolean isNull(Object verifierType) {
    return typeOf(verifierType).equals(Code.OBJECT) && !(verifierType instanceof String);
  }

  /** Drops the second slot of each long and double. */
  static List<Object> values(List<Object> slots) {
    var values = new ArrayList<Object>();
    for (int slot = 0; slot < slots.size(); slot += typeOf(slots.get(slot)).getSize()) {
      values.add(slots.get(slot));
    }
    return values;
  }

  /** The slots that hold a value. */
  List<Integer> assignedSlots() {
    var slots = new ArrayList<Integer>();
    for (int slot = 0; slot < locals.size(); slot++) {
      if (!Opcodes.TOP.equals(locals.get(slot))) {
        slots.add(slot);
      }
    }
    return slots;
  }

  State pop(int count) {
    return new State(locals, stack.subList(0, stack.size() - count));
  }

  State push(Object type) {
    var pushed = new ArrayList<>(stack);
    pushed.add(type);
    return new State(locals, pushed);
  }

  FrameNode toFrame() {
    var values = values(locals);
    return new FrameNode(
        Opcodes.F_NEW, values.size(), values.toArray(), stack.size(), stack.toArray());
  }
}
