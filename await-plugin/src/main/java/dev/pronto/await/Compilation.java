package dev.pronto.await;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.pronto.await.bytecode.ClassFiles;
import dev.pronto.await.bytecode.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Follows one run of javac: checks each class once analysed, and rewrites it once written. */
final class Compilation implements TaskListener {
  private static final String NO_PROCESSOR =
      "This Async.async block cannot be rewritten, because pronto-await's annotation processor did"
          + " not run. Put pronto-await on the processor path, ahead of other processors, and do"
          + " not pass -proc:none. If it is on the class path instead, pass -proc:full.";
  private static final String NO_CLASS_FILE =
      "This Async.async block cannot be rewritten, because pronto-await cannot find its class file."
          + " Compile to a folder on disk, with -d.";

  private final Symbols symbols;
  private final Set<String> awaitedTypes = new HashSet<>();
  private final Map<CompilationUnitTree, List<SourceBlock>> blocks = new HashMap<>();
  private @Nullable Settings settings;

  /** Noted early, since javac has taken its trees apart by the time it writes a class. */
  private record SourceBlock(TreePath path, long firstLine, long lastLine, boolean mayBeLarge) {}

  Compilation(JavacTask task) {
    symbols = new Symbols(task);
    Settings.open();
  }

  @Override
  public void finished(TaskEvent event) {
    switch (event.getKind()) {
      case ANALYZE -> check(event.getTypeElement());
      case GENERATE -> rewrite(event.getTypeElement(), event.getCompilationUnit());
      case COMPILATION -> settings(); // Clears the property, even if nothing was analysed.
      default -> {}
    }
  }

  private Settings settings() {
    if (settings == null) {
      settings = Settings.take();
    }
    return settings;
  }

  private void check(@Nullable TypeElement type) {
    boolean processorRan = settings().processorRan();
    var path = type == null ? null : symbols.trees().getPath(type);
    if (path == null) {
      return; // A package-info or module-info.
    }
    LostWorkChecker.check(path, symbols);
    for (var block : BlockChecker.check(path, symbols, awaitedTypes)) {
      blocks
          .computeIfAbsent(path.getCompilationUnit(), unused -> new ArrayList<>())
          .add(locate(block));
      if (!processorRan) {
        error(block, NO_PROCESSOR);
      }
    }
  }

  private SourceBlock locate(TreePath block) {
    var unit = block.getCompilationUnit();
    var positions = symbols.trees().getSourcePositions();
    long start = positions.getStartPosition(unit, block.getLeaf());
    long end = Math.max(start, positions.getEndPosition(unit, block.getLeaf()));
    var lines = unit.getLineMap();
    return new SourceBlock(
        block,
        lines == null ? 0 : lines.getLineNumber(start),
        lines == null ? 0 : lines.getLineNumber(end),
        Warning.LARGE.isSuppressed(symbols.trees(), block));
  }

  private void rewrite(TypeElement type, CompilationUnitTree unit) {
    var candidates = blocks.get(unit);
    if (candidates == null) {
      return;
    }
    var file = classFile(type);
    if (file.isEmpty()) {
      error(candidates.get(0).path(), NO_CLASS_FILE);
      return;
    }
    for (var problem :
        ClassFiles.rewrite(file.get(), awaitedTypes::contains, settings().keepLocals())) {
      report(problem, candidates, file.get());
    }
  }

  private Optional<Path> classFile(TypeElement type) {
    var module = symbols.elements().getModuleOf(type);
    return settings()
        .outputFolder(module == null ? "" : module.getQualifiedName().toString())
        .map(folder -> folder.resolve(symbols.internalName(type) + ".class"))
        .filter(Files::isRegularFile);
  }

  private void report(Problem problem, List<SourceBlock> candidates, Path file) {
    var block =
        candidates.stream()
            .filter(each -> each.firstLine() <= problem.line() && problem.line() <= each.lastLine())
            .reduce((outer, inner) -> inner)
            .orElse(candidates.get(0));
    if (problem.fatal()) {
      error(block.path(), problem.message());
      try {
        Files.deleteIfExists(file); // Or an incremental build would take it to be up to date.
      } catch (IOException e) {
        error(block.path(), "pronto-await could not delete the unfinished " + file + ": " + e);
      }
    } else if (!block.mayBeLarge()) {
      Warning.LARGE.print(symbols.trees(), block.path(), problem.message());
    }
  }

  private void error(TreePath at, String message) {
    symbols
        .trees()
        .printMessage(Diagnostic.Kind.ERROR, message, at.getLeaf(), at.getCompilationUnit());
  }
}
