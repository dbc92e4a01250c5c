package dev.pronto.explorer;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.pronto.explorer.Site.Kind;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes the library and the models call {@link Hooks} before they touch memory, spin or park. */
final class Instrumenter implements ClassFileTransformer {
  /** The plain fields that the library reads without ordering, each for a reason given there. */
  private static final Set<String> RACY_BY_DESIGN =
      Set.of("dev/pronto/Work.link", "dev/pronto/Waker.driver");

  /** The JVM ignores what a transformer throws, and would run the class unobserved. */
  private static final List<Throwable> FAILURES = new CopyOnWriteArrayList<>();

  private static final String HOOKS = Type.getInternalName(Hooks.class);
  private static final String ATOMICS = "java/util/concurrent/atomic/";
  private static final Set<String> READS = Set.of("get", "isEmpty", "poll");
  private static final Set<String> WRITES = Set.of("set", "lazySet", "add");

  private Instrumenter() {}

  static void install() {
    Instrumentation jvm = ByteBuddyAgent.install();
    jvm.addTransformer(new Instrumenter(), true);
    try {
      jvm.retransformClasses(
          Arrays.stream(jvm.getAllLoadedClasses())
              .filter(type -> isWatched(Type.getInternalName(type)) && jvm.isModifiableClass(type))
              .toArray(Class<?>[]::new));
    } catch (UnmodifiableClassException impossible) {
      throw new AssertionError(impossible);
    }
  }

  static void assertNoFailure() {
    if (!FAILURES.isEmpty()) {
      throw new AssertionError("A class could not be instrumented.", FAILURES.get(0));
    }
  }

  private static boolean isWatched(String type) {
    return type.startsWith("dev/pronto/") && !type.startsWith("dev/pronto/explorer/");
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
    if (name == null || !isWatched(name)) {
      return null;
    }
    try {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      for (MethodNode method : type.methods) {
        instrument(type, method);
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      return writer.toByteArray();
    } catch (IOException | RuntimeException failure) {
      FAILURES.add(failure);
      return null;
    }
  }

  private static void instrument(ClassNode type, MethodNode method) throws IOException {
    boolean initialiser = method.name.equals("<clinit>");
    String place = "";
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode line) {
        place = " in " + method.name + "(" + type.sourceFile + ":" + line.line + ")";
      } else if (instruction instanceof FieldInsnNode access) {
        watchField(method, access, place);
      } else if (instruction instanceof MethodInsnNode call) {
        watchCall(method, call, place);
      } else if (initialiser && instruction.getOpcode() == RETURN) {
        method.instructions.insertBefore(instruction, hook("leaveInitialiser", "()V"));
      }
    }
    if (initialiser) {
      method.instructions.insert(hook("enterInitialiser", "()V"));
    }
  }

  private static void watchField(MethodNode method, FieldInsnNode access, String place)
      throws IOException {
    boolean writes = access.getOpcode() == PUTFIELD;
    if ((!writes && access.getOpcode() != GETFIELD) || !isWatched(access.owner)) {
      return;
    }
    String owner = access.owner;
    FieldNode field;
    while (true) {
      ClassNode type = new ClassNode();
      new ClassReader(owner).accept(type, ClassReader.SKIP_CODE);
      field = type.fields.stream().filter(f -> f.name.equals(access.name)).findAny().orElse(null);
      if (field != null) {
        break;
      }
      owner = type.superName;
    }
    if ((field.access & ACC_FINAL) != 0) {
      return; // Every thread sees it as its constructor left it.
    }
    String name = owner + "." + access.name;
    String description = (writes ? "writes " : "reads ") + access.name + place;
    InsnList report = new InsnList();
    report.add(new InsnNode(DUP));
    report.add(new LdcInsnNode(Site.register(kindOf(field, name, writes), name, description)));
    report.add(hook("access", "(Ljava/lang/Object;I)V"));
    Type[] operands = writes ? new Type[] {Type.getType(access.desc)} : new Type[0];
    insertUnderOperands(method, access, operands, report);
  }

  private static Kind kindOf(FieldNode field, String name, boolean writes) {
    if ((field.access & ACC_VOLATILE) != 0) {
      return writes ? Kind.RELEASE : Kind.ACQUIRE;
    }
    if (RACY_BY_DESIGN.contains(name)) {
      return Kind.RACY;
    }
    return writes ? Kind.PLAIN_WRITE : Kind.PLAIN_READ;
  }

  private static void watchCall(MethodNode method, MethodInsnNode call, String place) {
    Type[] operands = Type.getArgumentTypes(call.desc);
    switch (call.owner + "." + call.name) {
      case "java/lang/Thread.onSpinWait",
          "java/lang/Thread.yield",
          "java/util/concurrent/locks/LockSupport.park",
          "java/util/concurrent/locks/LockSupport.unpark" -> {
        call.owner = HOOKS;
        call.name = call.desc.equals("()V") ? "spin" : call.name;
      }
      case "dev/pronto/jvm/Spin.until" -> {
        call.owner = HOOKS;
        call.name = "lookOnce";
      }
      default -> {
        if (call.owner.startsWith(ATOMICS) && call.name.equals("newUpdater")) {
          nameUpdater(method, call, operands);
        } else if (!call.name.equals("<init>")
            && (call.owner.startsWith(ATOMICS)
                || call.owner.equals("java/util/concurrent/ConcurrentLinkedQueue"))) {
          watchAtomic(method, call, operands, place);
        }
      }
    }
  }

  private static void nameUpdater(MethodNode method, MethodInsnNode call, Type[] operands) {
    insertUnderOperands(method, call, operands, new InsnList());
    InsnList report = new InsnList();
    report.add(new InsnNode(DUP));
    report.add(new VarInsnNode(ALOAD, method.maxLocals));
    report.add(new VarInsnNode(ALOAD, method.maxLocals + operands.length - 1));
    report.add(hook("nameUpdater", "(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;)V"));
    method.instructions.insert(call, report);
  }

  private static void watchAtomic(
      MethodNode method, MethodInsnNode call, Type[] operands, String place) {
    Kind kind =
        READS.contains(call.name)
            ? Kind.ACQUIRE
            : WRITES.contains(call.name) ? Kind.RELEASE : Kind.ACQUIRE_AND_RELEASE;
    InsnList report = new InsnList();
    report.add(new InsnNode(DUP));
    report.add(new LdcInsnNode(Site.register(kind, "", call.name + place)));
    if (call.owner.endsWith("FieldUpdater")) {
      report.add(new VarInsnNode(ALOAD, method.maxLocals));
      report.add(hook("update", "(Ljava/lang/Object;ILjava/lang/Object;)V"));
    } else {
      report.add(hook("access", "(Ljava/lang/Object;I)V"));
    }
    insertUnderOperands(method, call, operands, report);
  }

  /** Runs {@code code} with an instruction's operands moved aside, to the first spare locals. */
  private static void insertUnderOperands(
      MethodNode method, AbstractInsnNode instruction, Type[] operands, InsnList code) {
    int local = method.maxLocals;
    for (Type operand : operands) {
      code.insert(new VarInsnNode(operand.getOpcode(ISTORE), local));
      code.add(new VarInsnNode(operand.getOpcode(ILOAD), local));
      local += operand.getSize();
    }
    method.instructions.insertBefore(instruction, code);
  }

  private static MethodInsnNode hook(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, HOOKS, name, descriptor);
  }
}
