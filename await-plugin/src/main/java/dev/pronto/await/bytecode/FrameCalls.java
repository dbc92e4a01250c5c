package dev.pronto.await.bytecode;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import org.objectweb.asm.tree.MethodInsnNode;

/** Every call that rewritten code makes to {@code dev.pronto.runtime.Frame}. */
enum FrameCalls {
  PENDING(INVOKESTATIC, "pending", "(Ldev/pronto/Async;)Ljava/lang/Object;"),
  VALUE(INVOKESTATIC, "value", "(Ldev/pronto/Async;)Ljava/lang/Object;"),
  RESULT(INVOKESTATIC, "result", "(Ljava/lang/Object;)Ldev/pronto/Async;"),
  THROWN(INVOKESTATIC, "thrown", guard("Ljava/lang/Object;")),
  ENTER_CATCH(INVOKESTATIC, "enterCatch", guard("V")),
  ENTER_FINALLY(INVOKESTATIC, "enterFinally", guard("Ljava/lang/Throwable;")),
  LEAVE_FINALLY(INVOKESTATIC, "leaveFinally", "(Ldev/pronto/runtime/Frame;)V"),
  SUSPEND_AT(INVOKEVIRTUAL, "suspendAt", "(Ljava/lang/Object;I)V"),
  RESUME_POINT(INVOKEVIRTUAL, "resumePoint", "()I"),
  AWAITED(INVOKEVIRTUAL, "awaited", "()Ljava/lang/Object;");

  static final String FRAME = "dev/pronto/runtime/Frame";

  private final int opcode;
  private final String method;
  private final String descriptor;

  FrameCalls(int opcode, String method, String descriptor) {
    this.opcode = opcode;
    this.method = method;
    this.descriptor = descriptor;
  }

  private static String guard(String returned) {
    return "(Ljava/lang/Throwable;L" + FRAME + ";)" + returned;
  }

  MethodInsnNode call() {
    return new MethodInsnNode(opcode, FRAME, method, descriptor, false);
  }
}
