package dev.pronto.await;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.pronto.await.bytecode.Misuse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Finds the blocks of a class, and reports each {@code await} that is not directly inside one. */
final class BlockChecker extends TreePathScanner<Void, Void> {
  private final Symbols symbols;
  private final Set<String> awaitedTypes;
  private final List<TreePath> blocks = new ArrayList<>();

  private BlockChecker(Symbols symbols, Set<String> awaitedTypes) {
    this.symbols = symbols;
    this.awaitedTypes = awaitedTypes;
  }

  /**
   * Returns the calls of {@code Async.async} in a class.
   *
   * @param awaitedTypes gains the internal name of each type that bytecode may call await on
   */
  static List<TreePath> check(TreePath type, Symbols symbols, Set<String> awaitedTypes) {
    var checker = new BlockChecker(symbols, awaitedTypes);
    checker.scan(type, null);
    return checker.blocks;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    var path = getCurrentPath();
    if (symbols.isMethodOfAsync(path, "async")) {
      blocks.add(path);
    } else if (symbols.isAwait(path)) {
      noteReceiver(call);
      var misuse = misuseAt(path);
      if (misuse != null) {
        report(misuse, call.getMethodSelect());
      }
    }
    return super.visitMethodInvocation(call, null);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
    if (symbols.isAwait(getCurrentPath())) {
      report(Misuse.AWAIT_REFERENCE, reference);
    } else if (symbols.isMethodOfAsync(getCurrentPath(), "async")) {
      report(Misuse.ASYNC_REFERENCE, reference);
    }
    return super.visitMemberReference(reference, null);
  }

  private @Nullable Misuse misuseAt(TreePath await) {
    Misuse misuse = null;
    Tree child = await.getLeaf();
    for (var path = await.getParentPath(); path != null; path = path.getParentPath()) {
      var tree = path.getLeaf();
      if (isBlock(path)) {
        return misuse;
      } else if (misuse == null || misuse == Misuse.EMPTY_TRY) {
        var here = misuseWithin(tree, child);
        misuse = here != null ? here : misuse;
      }
      child = tree;
    }
    return Misuse.OUTSIDE_BLOCK;
  }

  private static @Nullable Misuse misuseWithin(Tree parent, Tree child) {
    if (parent instanceof LambdaExpressionTree) {
      return Misuse.NESTED_LAMBDA;
    } else if (parent instanceof ClassTree) {
      return Misuse.NESTED_CLASS;
    } else if (parent instanceof SynchronizedTree guarded && child.equals(guarded.getBlock())) {
      return Misuse.SYNCHRONIZED;
    } else if (parent instanceof TryTree attempt
        && child.equals(attempt.getFinallyBlock())
        && attempt.getResources().isEmpty()
        && attempt.getBlock().getStatements().isEmpty()) {
      return Misuse.EMPTY_TRY;
    }
    return null;
  }

  /** Whether {@code path} is a lambda written directly as the argument of {@code Async.async}. */
  private boolean isBlock(TreePath path) {
    if (!(path.getLeaf() instanceof LambdaExpressionTree)) {
      return false;
    }
    var parent = path.getParentPath();
    while (parent.getLeaf() instanceof ParenthesizedTree || isCastToCallable(parent)) {
      parent = parent.getParentPath();
    }
    return parent.getLeaf() instanceof MethodInvocationTree
        && symbols.isMethodOfAsync(parent, "async");
  }

  private boolean isCastToCallable(TreePath path) {
    var type = symbols.trees().getTypeMirror(path);
    return path.getLeaf() instanceof TypeCastTree
        && type != null
        && type.getKind() == TypeKind.DECLARED
        && symbols.types().erasure(type).toString().equals("java.util.concurrent.Callable");
  }

  /** A compiled call names its receiver's type, which may be a user's subclass of Pollable. */
  private void noteReceiver(MethodInvocationTree call) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      var receiver = new TreePath(new TreePath(getCurrentPath(), select), select.getExpression());
      noteType(symbols.trees().getTypeMirror(receiver));
    }
    for (var path = getCurrentPath(); path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof ClassTree
          && symbols.trees().getElement(path) instanceof TypeElement type) {
        noteType(type.asType());
      }
    }
  }

  private void noteType(@Nullable TypeMirror type) {
    if (type != null && symbols.isAsync(type)) {
      if (type.getKind() == TypeKind.DECLARED) {
        awaitedTypes.add(symbols.internalName((TypeElement) symbols.types().asElement(type)));
      }
      symbols.types().directSupertypes(type).forEach(this::noteType);
    }
  }

  private void report(Misuse misuse, Tree at) {
    symbols
        .trees()
        .printMessage(
            Diagnostic.Kind.ERROR, misuse.message(), at, getCurrentPath().getCompilationUnit());
  }
}
