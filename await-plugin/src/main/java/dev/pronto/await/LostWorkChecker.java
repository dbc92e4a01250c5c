package dev.pronto.await;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Warns of an {@code Async} that nothing will drive: one dropped, or returned as a plain value. */
final class LostWorkChecker extends TreePathScanner<Void, Void> {
  private static final String DISCARDED =
      "This Async is discarded, so its pending steps never run and its failure is lost. Await it,"
          + " return it, or call start() or startAndForget().";

  private final Symbols symbols;

  private LostWorkChecker(Symbols symbols) {
    this.symbols = symbols;
  }

  static void check(TreePath type, Symbols symbols) {
    new LostWorkChecker(symbols).scan(type, null);
  }

  @Override
  public Void visitExpressionStatement(ExpressionStatementTree statement, Void unused) {
    checkDiscarded(child(statement.getExpression()));
    return super.visitExpressionStatement(statement, null);
  }

  @Override
  public Void visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
    if (lambda.getBody() instanceof ExpressionTree) {
      checkReturned(getCurrentPath(), child(lambda.getBody()));
      if (isAsync(child(lambda.getBody())) && dropsResult(getCurrentPath())) {
        checkDiscarded(child(lambda.getBody()));
      }
    }
    return super.visitLambdaExpression(lambda, null);
  }

  @Override
  public Void visitReturn(ReturnTree statement, Void unused) {
    var owner = getCurrentPath();
    while (!(owner.getLeaf() instanceof LambdaExpressionTree
        || owner.getLeaf() instanceof ClassTree)) {
      owner = owner.getParentPath();
    }
    if (statement.getExpression() != null) {
      checkReturned(owner, child(statement.getExpression()));
    }
    return super.visitReturn(statement, null);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
    var method = symbols.methodOf(getCurrentPath());
    if (method != null && mustBeDriven(method.getReturnType()) && dropsResult(getCurrentPath())) {
      Warning.DISCARDED.report(symbols.trees(), getCurrentPath(), DISCARDED);
    }
    return super.visitMemberReference(reference, null);
  }

  /** Checks a body that is not a lambda, whose return statements cannot be seen. */
  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    if (call.getArguments().size() == 1
        && !(call.getArguments().get(0) instanceof LambdaExpressionTree)) {
      var body = child(call.getArguments().get(0));
      var runner = runnerOf(body);
      if (runner != null && returnsAsync(body)) {
        reportNested(runner, body);
      }
    }
    return super.visitMethodInvocation(call, null);
  }

  private void checkDiscarded(TreePath expression) {
    var tree = expression.getLeaf();
    if ((tree instanceof MethodInvocationTree || tree instanceof NewClassTree)
        && mustBeDriven(symbols.trees().getTypeMirror(expression))
        && !onlyHandsBack(symbols.methodOf(expression))) {
      Warning.DISCARDED.report(symbols.trees(), expression, DISCARDED);
    }
  }

  private void checkReturned(TreePath body, TreePath value) {
    var runner = runnerOf(body);
    if (runner != null && body.getLeaf() instanceof LambdaExpressionTree && isAsync(value)) {
      reportNested(runner, value);
    }
  }

  private void reportNested(String runner, TreePath at) {
    var cure =
        switch (runner) {
          case "async" -> "Add await() inside the block.";
          case "attempt" -> "Use Async.defer, or Async.async with await().";
          default -> "Call start() on that Async instead.";
        };
    Warning.NESTED.report(
        symbols.trees(),
        at,
        "This Async."
            + runner
            + " body returns an Async, which becomes its value and is never driven. "
            + cure);
  }

  /** The name of the method of Async that runs {@code body} for a plain value, if any. */
  private @Nullable String runnerOf(TreePath body) {
    var call = body.getParentPath();
    if (!(call.getLeaf() instanceof MethodInvocationTree)) {
      return null;
    }
    var method = symbols.methodOf(call);
    return method == null || !method.getModifiers().contains(Modifier.STATIC)
        ? null
        : Stream.of("async", "attempt", "start")
            .filter(name -> symbols.isMethodOfAsync(call, name))
            .findFirst()
            .orElse(null);
  }

  private boolean returnsAsync(TreePath callable) {
    var method =
        callable.getLeaf() instanceof MemberReferenceTree ? symbols.methodOf(callable) : null;
    return (method != null && symbols.isAsync(method.getReturnType()))
        || (symbols.trees().getTypeMirror(callable) instanceof DeclaredType type
            && !(callable.getLeaf() instanceof ParenthesizedTree
                || callable.getLeaf() instanceof TypeCastTree)
            && type.getTypeArguments().size() == 1
            && symbols.isAsync(type.getTypeArguments().get(0)));
  }

  /** Whether a lambda or method reference is for a void method, and not a test's assertThrows. */
  private boolean dropsResult(TreePath function) {
    var call = function.getParentPath();
    var receiver = call.getLeaf() instanceof MethodInvocationTree ? symbols.methodOf(call) : null;
    if (receiver != null && receiver.getSimpleName().toString().startsWith("assert")) {
      return false;
    }
    return Optional.ofNullable(symbols.trees().getTypeMirror(function))
        .filter(type -> type.getKind() == TypeKind.DECLARED)
        .map(
            type -> symbols.elements().getAllMembers((TypeElement) symbols.types().asElement(type)))
        .map(ElementFilter::methodsIn)
        .orElse(List.of())
        .stream()
        .anyMatch(
            method ->
                method.getModifiers().contains(Modifier.ABSTRACT)
                    && method.getReturnType().getKind() == TypeKind.VOID);
  }

  /** Whether a method returns a value it was given, like requireNonNull, Map.put or Queue.poll. */
  private boolean onlyHandsBack(@Nullable ExecutableElement method) {
    if (method == null
        || method.getKind() != ElementKind.METHOD
        || method.getReturnType().getKind() != TypeKind.TYPEVAR) {
      return false;
    }
    var owner = Symbols.ownerOf(method).asType();
    return symbols.isSubtype(owner, "java.util.Collection")
        || symbols.isSubtype(owner, "java.util.Map")
        || method.getSimpleName().toString().startsWith("assert")
        || method.getParameters().stream()
            .anyMatch(
                parameter ->
                    symbols.types().isSameType(parameter.asType(), method.getReturnType()));
  }

  private boolean mustBeDriven(@Nullable TypeMirror type) {
    return symbols.isAsync(type) && !symbols.isSubtype(type, "dev.pronto.Running");
  }

  private boolean isAsync(TreePath expression) {
    return symbols.isAsync(symbols.trees().getTypeMirror(expression));
  }

  private TreePath child(Tree tree) {
    return new TreePath(getCurrentPath(), tree);
  }
}
