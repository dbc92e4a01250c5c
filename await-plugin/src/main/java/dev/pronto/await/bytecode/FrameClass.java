package dev.pronto.await.bytecode;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Generates the subclass of {@code Frame} for one block. Its fields have the verifier's own types,
 * since a cast could name a class that the block may not access. Awaits share fields of one type.
 */
final class FrameClass {
  /** The JVM's limit on a method's arguments, less the token, the frame and the resume point. */
  static final int MAX_SAVED_SLOTS = 255 - 3;

  private final ClassNode owner;
  private final ClassNode node = new ClassNode();
  private final Map<Field, String> fields = new LinkedHashMap<>();
  private final Map<List<List<Object>>, Layout> layouts = new HashMap<>();

  /** The n-th field of a type. */
  record Field(Type type, int ordinal) {}

  /** Where one await keeps its values, and the method that puts them there. */
  record Layout(List<Field> locals, List<Field> stack, MethodNode save) {}

  FrameClass(ClassNode owner, String name) {
    this.owner = owner;
    node.visit(
        owner.version, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, FrameCalls.FRAME, null);
    node.sourceFile = owner.sourceFile;
  }

  Type type() {
    return Type.getObjectType(node.name);
  }

  /** Lays out values of the given verifier types. The first local is {@code this}, if any. */
  Layout layOut(List<Object> locals, List<Object> stack) {
    var key = List.of(locals, stack);
    var layout = layouts.get(key);
    if (layout == null) {
      var taken = new HashMap<Type, Integer>();
      var localFields = assign(locals, taken);
      var stackFields = assign(stack, taken);
      layout = new Layout(localFields, stackFields, addSaveMethod(localFields, stackFields));
      layouts.put(key, layout);
    }
    return layout;
  }

  /** Takes the stack, the token, the locals, the frame or null, and the resume point. */
  AbstractInsnNode save(Layout layout) {
    return new MethodInsnNode(INVOKESTATIC, node.name, layout.save().name, layout.save().desc);
  }

  AbstractInsnNode read(Field field) {
    return access(GETFIELD, field);
  }

  /** Drops the frame's references, which would go stale while the block runs on. */
  AbstractInsnNode clear() {
    return new MethodInsnNode(INVOKEVIRTUAL, node.name, "clearSaved", "()V");
  }

  /** Completes the class, and gives the owner the method through which it resumes the block. */
  ClassNode finish(MethodNode body) {
    add(0, "<init>", "()V")
        .add(
            Code.of(
                Code.load(type(), 0),
                new MethodInsnNode(INVOKESPECIAL, FrameCalls.FRAME, "<init>", "()V"),
                new InsnNode(RETURN)));
    var bridge = addBridge(body);
    add(ACC_PROTECTED, "resume", Type.getMethodDescriptor(Code.OBJECT))
        .add(Code.of(Code.load(type(), 0), call(owner, bridge), new InsnNode(ARETURN)));
    var clear = add(0, "clearSaved", "()V");
    fields.forEach(
        (field, name) -> {
          node.fields.add(
              new FieldNode(ACC_SYNTHETIC, name, field.type().getDescriptor(), null, null));
          if (Code.isReference(field.type())) {
            clear.add(
                Code.of(Code.load(type(), 0), new InsnNode(ACONST_NULL), access(PUTFIELD, field)));
          }
        });
    clear.add(new InsnNode(RETURN));
    return node;
  }

  /** Calls a static or private method of {@code owner}. */
  static MethodInsnNode call(ClassNode owner, MethodNode method) {
    int opcode = (method.access & ACC_STATIC) != 0 ? INVOKESTATIC : INVOKESPECIAL;
    return new MethodInsnNode(
        opcode, owner.name, method.name, method.desc, (owner.access & ACC_INTERFACE) != 0);
  }

  /** The body is private, and stays an instance method so that debuggers show {@code this}. */
  private MethodNode addBridge(MethodNode body) {
    int access =
        ACC_STATIC | ACC_SYNTHETIC | ((owner.access & ACC_INTERFACE) != 0 ? ACC_PUBLIC : 0);
    var bridge =
        new MethodNode(
            access, "await$resume", Type.getMethodDescriptor(Code.OBJECT, type()), null, null);
    var code = bridge.instructions;
    if ((body.access & ACC_STATIC) == 0) {
      code.add(Code.of(Code.load(type(), 0), read(new Field(Type.getObjectType(owner.name), 0))));
    }
    var parameters = Type.getArgumentTypes(body.desc);
    for (int i = 0; i < parameters.length - 1; i++) {
      code.add(Code.zero(parameters[i]));
    }
    code.add(Code.of(Code.load(type(), 0), call(owner, body), new InsnNode(ARETURN)));
    owner.methods.add(bridge);
    return bridge;
  }

  private static List<Field> assign(List<Object> types, Map<Type, Integer> taken) {
    var assigned = new ArrayList<Field>();
    for (var verifierType : types) {
      var type = State.typeOf(verifierType);
      assigned.add(new Field(type, taken.merge(type, 1, Integer::sum) - 1));
    }
    return assigned;
  }

  private MethodNode addSaveMethod(List<Field> locals, List<Field> stack) {
    var saved = new ArrayList<>(stack);
    saved.addAll(locals);
    var parameters = new ArrayList<>(saved.stream().map(Field::type).toList());
    parameters.add(stack.size(), Code.OBJECT);
    int frameSlot = parameters.stream().mapToInt(Type::getSize).sum();
    parameters.addAll(List.of(type(), Type.INT_TYPE));
    var descriptor = Type.getMethodDescriptor(Code.OBJECT, parameters.toArray(Type[]::new));
    var code = add(ACC_STATIC, "save" + layouts.size(), descriptor);

    var allocated = new LabelNode();
    code.add(
        Code.of(
            Code.load(type(), frameSlot),
            new JumpInsnNode(IFNONNULL, allocated),
            new TypeInsnNode(NEW, node.name),
            new InsnNode(DUP),
            new MethodInsnNode(INVOKESPECIAL, node.name, "<init>", "()V"),
            Code.store(type(), frameSlot),
            allocated,
            new FrameNode(F_SAME, 0, null, 0, null)));
    int tokenSlot = putAll(stack, 0, frameSlot, code);
    putAll(locals, tokenSlot + 1, frameSlot, code);
    code.add(
        Code.of(
            Code.load(type(), frameSlot),
            Code.load(Code.OBJECT, tokenSlot),
            Code.load(Type.INT_TYPE, frameSlot + 1),
            FrameCalls.SUSPEND_AT.call(),
            Code.load(type(), frameSlot),
            new InsnNode(ARETURN)));
    return node.methods.get(node.methods.size() - 1);
  }

  /** Stores the arguments that begin at {@code slot}, and returns the slot after them. */
  private int putAll(List<Field> targets, int slot, int frameSlot, InsnList code) {
    for (var field : targets) {
      code.add(
          Code.of(
              Code.load(type(), frameSlot),
              Code.load(field.type(), slot),
              access(PUTFIELD, field)));
      slot += field.type().getSize();
    }
    return slot;
  }

  private FieldInsnNode access(int opcode, Field field) {
    var name = fields.computeIfAbsent(field, unused -> "v" + fields.size());
    return new FieldInsnNode(opcode, node.name, name, field.type().getDescriptor());
  }

  private InsnList add(int access, String name, String descriptor) {
    var method = new MethodNode(access, name, descriptor, null, null);
    node.methods.add(method);
    return method.instructions;
  }
}
