package dev.pronto.await;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.List;
import javax.tools.Diagnostic;

/** The plugin's warnings, each with the key by which {@code @SuppressWarnings} silences it. */
enum Warning {
  DISCARDED("pronto:discarded"),
  NESTED("pronto:nested"),
  LARGE("pronto:large");

  private final String key;

  Warning(String key) {
    this.key = key;
  }

  void report(Trees trees, TreePath at, String message) {
    if (!isSuppressed(trees, at)) {
      print(trees, at, message);
    }
  }

  void print(Trees trees, TreePath at, String message) {
    trees.printMessage(
        Diagnostic.Kind.WARNING, "[" + key + "] " + message, at.getLeaf(), at.getCompilationUnit());
  }

  boolean isSuppressed(Trees trees, TreePath at) {
    for (var path = at; path != null; path = path.getParentPath()) {
      var tree = path.getLeaf();
      if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
        var element = trees.getElement(path);
        var annotation = element == null ? null : element.getAnnotation(SuppressWarnings.class);
        var keys = annotation == null ? List.of() : List.of(annotation.value());
        if (keys.contains(key) || keys.contains("pronto") || keys.contains("all")) {
          return true;
        }
      }
    }
    return false;
  }
}
