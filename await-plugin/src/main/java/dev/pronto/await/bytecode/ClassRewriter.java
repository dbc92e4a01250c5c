package dev.pronto.await.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites the blocks of one class. {@code Async.async(lambda)} becomes a direct call of the
 * lambda's method, so no lambda object is made. Any other argument cannot await, and goes to {@code
 * Async.attempt}.
 */
final class ClassRewriter {
  private static final String ASYNC = "dev/pronto/Async";

  /** HotSpot leaves a longer method to its interpreter. */
  private static final int JIT_LIMIT = 8000;

  private final ClassNode owner = new ClassNode();
  private final Predicate<String> isAsyncType;
  private final boolean keepLocals;
  private final List<Problem> problems = new ArrayList<>();

  /** The frame class of each block, by its lambda's method. */
  private final Map<MethodNode, FrameClass> blocks = new LinkedHashMap<>();

  private boolean changed;

  /**
   * What came of a class.
   *
   * @param classes the class files to write, by internal name, the rewritten class last; none if
   *     there was nothing to do or a problem was fatal
   */
  record Result(Map<String, byte[]> classes, List<Problem> problems) {}

  private ClassRewriter(Predicate<String> isAsyncType, boolean keepLocals) {
    this.isAsyncType = isAsyncType;
    this.keepLocals = keepLocals;
  }

  static Result rewrite(byte[] classFile, Predicate<String> isAsyncType, boolean keepLocals) {
    var rewriter = new ClassRewriter(isAsyncType, keepLocals);
    Map<String, byte[]> classes = Map.of();
    try {
      classes = rewriter.rewrite(classFile);
    } catch (RewriteException e) {
      rewriter.problems.add(e.problem());
    }
    return new Result(classes, rewriter.problems);
  }

  private Map<String, byte[]> rewrite(byte[] classFile) {
    new ClassReader(classFile).accept(owner, ClassReader.EXPAND_FRAMES);
    owner.methods.forEach(this::rewriteCalls);
    var bodies = new LinkedHashMap<MethodNode, FrameClass>();
    blocks.forEach((lambda, frame) -> bodies.put(takeBody(lambda), frame));
    owner.methods.forEach(method -> checkForMisuse(method, bodies.containsKey(method)));
    var classes = new LinkedHashMap<String, byte[]>();
    if (!changed || !problems.isEmpty()) {
      return classes;
    }
    var firstLines = new HashMap<String, Integer>();
    bodies.forEach(
        (body, frame) -> {
          int line = Code.lineOf(Code.at(body.instructions.getFirst()));
          firstLines.put(body.name, line);
          var block = Block.analyse(owner.name, body, this::isAwait);
          BlockRewriter.rewrite(block, frame, keepLocals);
          body.desc = descriptorOfBody(body, frame);
          body.signature = null;
          body.parameters = null;
          if (!block.awaits().isEmpty()) {
            classes.put(frame.type().getInternalName(), write(frame.finish(body)));
          }
          warnIfLarge(body, line);
        });
    try {
      classes.put(owner.name, write(owner));
    } catch (MethodTooLargeException e) {
      problems.clear();
      throw new RewriteException(
          firstLines.getOrDefault(e.getMethodName(), 0),
          "This Async.async block is too large once rewritten: a method holds at most 64 KB. Move"
              + " part of it into a method of its own.");
    }
    return classes;
  }

  private void rewriteCalls(MethodNode method) {
    for (var node : method.instructions.toArray()) {
      if (!(node instanceof MethodInsnNode call) || !isAsync(call.owner, call.name)) {
        continue;
      }
      changed = true;
      var argument = call.getPrevious();
      var between = new ArrayList<AbstractInsnNode>();
      // A stack map frame in between means that the lambda is one of several possible arguments.
      while (argument.getType() == AbstractInsnNode.LABEL
          || argument.getType() == AbstractInsnNode.LINE
          || argument.getOpcode() == Opcodes.CHECKCAST) {
        between.add(argument);
        argument = argument.getPrevious();
      }
      var lambda = lambdaMadeBy(argument);
      if (lambda == null) {
        call.name = "attempt";
        continue;
      }
      var frame = blocks.computeIfAbsent(lambda, this::newFrameClass);
      var direct = FrameClass.call(owner, lambda);
      direct.desc = descriptorOfBody(lambda, frame);
      between.stream().filter(cast -> cast.getOpcode() >= 0).forEach(method.instructions::remove);
      method.instructions.set(argument, Code.zero(frame.type()));
      method.instructions.insertBefore(call, direct);
      method.instructions.set(call, FrameCalls.RESULT.call());
    }
  }

  private @Nullable MethodNode lambdaMadeBy(AbstractInsnNode instruction) {
    if (!(instruction instanceof InvokeDynamicInsnNode indy)
        || !indy.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !indy.bsm.getName().equals("metafactory")) {
      return null;
    }
    return owner.methods.stream()
        .filter(method -> refersTo((Handle) indy.bsmArgs[1], method))
        .filter(method -> (method.access & Opcodes.ACC_SYNTHETIC) != 0)
        .filter(method -> Code.isReference(Type.getReturnType(method.desc)))
        .findFirst()
        .orElse(null);
  }

  private FrameClass newFrameClass(MethodNode lambda) {
    boolean awaits = Arrays.stream(lambda.instructions.toArray()).anyMatch(this::isAwait);
    return new FrameClass(
        owner, awaits ? owner.name + "$$Frame" + blocks.size() : FrameCalls.FRAME);
  }

  private static String descriptorOfBody(MethodNode lambda, FrameClass frame) {
    var captured = Arrays.stream(Type.getArgumentTypes(lambda.desc));
    var parameters = Stream.concat(captured, Stream.of(frame.type())).toArray(Type[]::new);
    return Type.getMethodDescriptor(Code.OBJECT, parameters);
  }

  /** Without debug information javac lets equal lambdas share a method, which must then stay. */
  private MethodNode takeBody(MethodNode lambda) {
    if (!isInUse(lambda)) {
      return lambda;
    }
    var copy = new MethodNode(lambda.access, lambda.name, lambda.desc, null, null);
    lambda.accept(copy);
    owner.methods.add(copy);
    return copy;
  }

  private boolean isInUse(MethodNode lambda) {
    return owner.methods.stream()
        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
        .flatMap(ClassRewriter::handlesOf)
        .anyMatch(handle -> refersTo(handle, lambda));
  }

  private void checkForMisuse(MethodNode method, boolean isBlock) {
    for (var instruction : method.instructions) {
      if (!isBlock && isAwait(instruction)) {
        if (!method.name.startsWith("lambda$")) {
          report(instruction, Misuse.OUTSIDE_BLOCK);
        } else if (isInUse(method)) { // A block under if (false) leaves its method behind.
          report(instruction, Misuse.NESTED_LAMBDA);
        }
      }
      for (var handle : handlesOf(instruction).toList()) {
        if (isAwait(handle.getOwner(), handle.getName(), handle.getDesc())) {
          report(instruction, Misuse.AWAIT_REFERENCE);
        } else if (isAsync(handle.getOwner(), handle.getName())) {
          report(instruction, Misuse.ASYNC_REFERENCE);
        }
      }
    }
  }

  private void report(AbstractInsnNode instruction, Misuse misuse) {
    var problem = new Problem(true, Code.lineOf(instruction), misuse.message());
    if (!problems.contains(problem)) {
      problems.add(problem);
    }
  }

  private void warnIfLarge(MethodNode body, int line) {
    var size = new CodeSizeEvaluator(null);
    body.accept(size);
    if (size.getMinSize() > JIT_LIMIT) {
      problems.add(
          new Problem(
              false,
              line,
              "This Async.async block is over "
                  + JIT_LIMIT
                  + " bytes once rewritten, so HotSpot will only interpret it. Move part of it"
                  + " into a method of its own."));
    }
  }

  private boolean refersTo(Handle handle, MethodNode method) {
    return handle.getOwner().equals(owner.name)
        && handle.getName().equals(method.name)
        && handle.getDesc().equals(method.desc);
  }

  private boolean isAwait(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && isAwait(call.owner, call.name, call.desc);
  }

  private boolean isAwait(String type, String name, String descriptor) {
    return name.equals("await")
        && descriptor.equals("()Ljava/lang/Object;")
        && (type.equals(ASYNC) || isAsyncType.test(type));
  }

  private static boolean isAsync(String type, String name) {
    return type.equals(ASYNC) && name.equals("async");
  }

  private static Stream<Handle> handlesOf(AbstractInsnNode instruction) {
    return instruction instanceof InvokeDynamicInsnNode indy
        ? Arrays.stream(indy.bsmArgs).filter(Handle.class::isInstance).map(Handle.class::cast)
        : Stream.empty();
  }

  private static byte[] write(ClassNode node) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }
}
