package dev.pronto.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Java value that JavaScript could not read is refused by the compiler. */
class OpaqueValuesTest {
  private static final String SOURCE =
      """
      import dev.pronto.*; import dev.pronto.js.*; import org.teavm.jso.core.*;
      class Sample { void calls(Async<String> text, Async<Integer> number, JSPromise<String> lie) {
        JsAsync.toPromise(text);
        JsAsync.toPromise(number);
        JsAsync.toPromise(null, () -> Async.succeed("text"));
        var a = JsAsync.fromPromise(lie);
        var b = JsAsync.fromAbortable(signal -> lie);
        JSPromise<JSString> c = JsAsync.toPromise(text.map(JSString::valueOf));
        JSPromise<JSNumber> d = JsAsync.toPromise(null, () -> number.map(JSNumber::valueOf));
        JSPromise<JSUndefined> e = JsAsync.toPromise(Async.done().as(JSUndefined.instance()));
        JsAsync.toPromise(Async.succeed(0.5).map(JSNumber::valueOf));
        JsAsync.toPromise(Async.succeed(true).map(JSBoolean::valueOf));
      }}
      """;

  @Test
  void onlyConvertedValuesCompile(@TempDir Path classes) {
    var file =
        new SimpleJavaFileObject(URI.create("string:///Sample.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return SOURCE;
          }
        };
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    var options = List.of("-proc:none", "-d", classes.toString());
    ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, diagnostics, options, null, List.of(file))
        .call();

    assertEquals(
        List.of(3L, 4L, 5L, 6L, 7L),
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .map(Diagnostic::getLineNumber)
            .toList());
  }
}
