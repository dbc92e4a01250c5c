package dev.pronto.await.bytecode;

import java.util.Arrays;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Small helpers for reading and writing instructions. */
final class Code {
  static final Type OBJECT = Type.getObjectType("java/lang/Object");

  private Code() {}

  static InsnList of(AbstractInsnNode... instructions) {
    var list = new InsnList();
    Arrays.stream(instructions).forEach(list::add);
    return list;
  }

  static VarInsnNode load(Type type, int slot) {
    return new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot);
  }

  static VarInsnNode store(Type type, int slot) {
    return new VarInsnNode(type.getOpcode(Opcodes.ISTORE), slot);
  }

  static InsnNode pop(Type type) {
    return new InsnNode(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
  }

  /** Pushes zero or null. */
  static InsnNode zero(Type type) {
    return new InsnNode(
        switch (type.getSort()) {
          case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
          case Type.LONG -> Opcodes.LCONST_0;
          case Type.FLOAT -> Opcodes.FCONST_0;
          case Type.DOUBLE -> Opcodes.DCONST_0;
          default -> Opcodes.ICONST_0;
        });
  }

  static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }

  static boolean isStore(AbstractInsnNode instruction) {
    return instruction.getOpcode() >= Opcodes.ISTORE && instruction.getOpcode() <= Opcodes.ASTORE;
  }

  /** Skips labels, line numbers and stack map frames, up to the instruction they describe. */
  static AbstractInsnNode at(AbstractInsnNode node) {
    while (node.getOpcode() < 0) {
      node = Objects.requireNonNull(node.getNext());
    }
    return node;
  }

  /** The source line of an instruction, or 0 without debug information. */
  static int lineOf(AbstractInsnNode instruction) {
    for (var node = instruction; node != null; node = node.getPrevious()) {
      if (node instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return 0;
  }
}
