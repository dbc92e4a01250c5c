package dev.pronto.await;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Recognises Pronto's types and methods in attributed source. It goes by name, in any module. */
record Symbols(Trees trees, Types types, Elements elements) {
  static final String ASYNC = "dev.pronto.Async";

  private static final Set<TypeKind> MAY_HAVE_SUPERTYPES =
      Set.of(TypeKind.DECLARED, TypeKind.TYPEVAR, TypeKind.INTERSECTION);

  Symbols(JavacTask task) {
    this(Trees.instance(task), task.getTypes(), task.getElements());
  }

  /** The method that a call or method reference names, or null if it could not be resolved. */
  @Nullable ExecutableElement methodOf(TreePath use) {
    return trees.getElement(use) instanceof ExecutableElement method ? method : null;
  }

  static TypeElement ownerOf(ExecutableElement method) {
    return (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
  }

  boolean isAwait(TreePath use) {
    var method = methodOf(use);
    return method != null
        && method.getSimpleName().contentEquals("await")
        && method.getParameters().isEmpty()
        && isAsync(ownerOf(method).asType());
  }

  /** Whether {@code use} names one of the methods of {@code Async} itself. */
  boolean isMethodOfAsync(TreePath use, String name) {
    var method = methodOf(use);
    return method != null
        && method.getSimpleName().contentEquals(name)
        && ownerOf(method).getQualifiedName().contentEquals(ASYNC);
  }

  boolean isAsync(@Nullable TypeMirror type) {
    return isSubtype(type, ASYNC);
  }

  boolean isSubtype(@Nullable TypeMirror type, String supertype) {
    if (type == null || !MAY_HAVE_SUPERTYPES.contains(type.getKind())) {
      return false;
    }
    if (type.getKind() == TypeKind.DECLARED
        && ((TypeElement) ((DeclaredType) type).asElement())
            .getQualifiedName()
            .contentEquals(supertype)) {
      return true;
    }
    return types.directSupertypes(type).stream().anyMatch(parent -> isSubtype(parent, supertype));
  }

  String internalName(TypeElement type) {
    return elements.getBinaryName(type).toString().replace('.', '/');
  }
}
