package dev.pronto.await;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.Diagnostic.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rule 26. A line that ends in a comment must get one message, which contains that comment. */
class DiagnosticsTest {
  @TempDir Path folder;

  @Test
  void awaitOutsideABlockIsAnError() throws IOException {
    check(
        Kind.ERROR,
        """
        class Sample {
          static Async<Integer> a;
          int field = a.await(); // only inside Async.async
          Sample() throws Exception { a.await(); } // only inside Async.async
          int plain() throws Exception { return a.await(); } // chain with map or flatMap
          Async<Integer> returnsAsync(Completer<Integer> c) throws Exception {
            return Async.succeed(c
                .await()); // only inside Async.async
          }
          Object attempt = Async.attempt(() -> a.await()); // only inside Async.async
          Callable<Integer> indirect = () -> a.await(); // written directly as the argument
          Object viaVariable = Async.async(indirect);
          Object oneOfTwo = Async.async(field > 0 ? () -> a.await() : () -> 1); // written directly
        }
        """);
  }

  @Test
  void awaitThatCannotSuspendItsBlockIsAnError() throws IOException {
    check(
        Kind.ERROR,
        """
        class Sample {
          Object run(List<Async<Integer>> all, Async<Integer> a) {
            return Async.async(() -> {
              all.forEach(each -> each.await()); // Use a loop, use Each
              Callable<Integer> lambda = () -> a.await(); // block of its own
              Callable<Integer> reference = a::await; // cannot be a method reference
              dev.pronto.function.Fn<Async<Integer>, Integer> unbound = Async::await; // collectAll
              dev.pronto.function.Fn<Callable<Integer>, Object> block = Async::async; // Async::attempt
              new Object() { int get() throws Exception { return a.await(); } }; // a class nested
              class Local { int value = a.await(); Local() throws Exception {} } // a class nested
              synchronized (this) { a.await(); } // AsyncSemaphore.withPermit
              try {} finally { a.await(); } // uncancelable()
              return 1;
            });
          }
        }
        """);
  }

  @Test
  void lookalikesAreLeftAlone() throws Throwable {
    var project =
        check(
            Kind.ERROR,
            """
            public class Sample {
              static class Other<T> { T await() { return null; } static int async(int x) { return x; } }
              public static Object run() {
                var a = Async.succeed(1);
                new Other<String>().await();
                return Async.async((Callable<Integer>) (() -> {
                  new java.util.concurrent.CountDownLatch(0).await();
                  new Other<String>().await();
                  synchronized (Async.succeed(new Object()).await()) {
                    var inner = Async.async(() -> a.await());
                    return Other.async(inner.block());
                  }
                })).block();
              }
            }
            """);
    assertEquals(1, project.call("Sample", "run"));
  }

  @Test
  void aDiscardedAsyncIsAWarning() throws IOException {
    check(
        Kind.WARNING,
        """
        class Sample {
          Async<Void> save(int x) { return Async.done(); }
          <T extends Async<Void>> void run(List<Integer> items, Callable<T> make, Map<String, Async<?>> cache) throws Exception {
            save(1); // [pronto:discarded]
            save(1).map(x -> x); // startAndForget
            make.call(); // discarded
            items.forEach(x -> save(x)); // discarded
            items.forEach(this::save); // discarded
            var block = Async.async(() -> {
              save(2); // Await it
              return save(2).await();
            });
            save(1).start();
            save(1).startAndForget();
            items.forEach(x -> save(x).start());
            block = save(3);
            cache.put("a", block);
            cache.remove("a");
            Objects.requireNonNull(block);
            assertFails(() -> save(-1));
            var lazily = items.stream().map(this::save).map(x -> x.unit());
          }
          void assertFails(Runnable action) {}
        }
        """);
  }

  @Test
  void aBodyThatReturnsAnAsyncIsAWarning() throws IOException {
    check(
        Kind.WARNING,
        """
        class Sample {
          Async<Integer> load() { return Async.succeed(1); }
          Object block = Async.async(() -> load()); // [pronto:nested]
          Async<Object> branch = Async.async(() -> {
            Callable<Async<Integer>> unrelated = () -> { return load(); };
            new Object() { Async<Integer> get() { return load(); } };
            if (load().await() > 0) return null;
            return load(); // Add await()
          });
          Object attempt = Async.attempt(this::load); // Async.defer
          Object start = Async.start(() -> load()); // Call start()
          Object variable(Callable<Async<Integer>> make) { return Async.attempt(make); } // never driven
          Object fine = Async.defer(() -> load());
        }
        """);
  }

  @Test
  void warningsCanBeSuppressed() throws IOException {
    check(
        Kind.WARNING,
        """
        class Sample {
          @SuppressWarnings("pronto:discarded") void method() { Async.done(); }
          @SuppressWarnings("pronto:nested") Object field = Async.async(() -> Async.done());
          @SuppressWarnings({"unused", "pronto"}) class Inner { void method() { Async.done(); } }
          void local() { @SuppressWarnings("pronto:nested") var a = Async.attempt(Async::done); }
          @SuppressWarnings("pronto:nested") void otherKey() { Async.done(); } // discarded
        }
        """);
  }

  @Test
  void otherCompileErrorsAreReportedAsUsual() throws IOException {
    var source =
        "class Sample { Object a = Async.async(() -> { missing(); run(Missing::run); return missing.await(); }); }";
    var messages = new Project(folder).add("Sample", source).javac();
    assertFalse(messages.isEmpty());
    messages.forEach(
        message -> assertTrue(message.text().contains("cannot find symbol"), message.text()));
  }

  @Test
  void aBlockTooLargeToOptimiseIsAWarning() throws IOException {
    check(
        Kind.WARNING,
        "class Sample {\n"
            + ("Object small = " + blockOf(10) + "\n")
            + ("Object large = " + blockOf(200) + " // [pronto:large]\n")
            + ("@SuppressWarnings(\"pronto:large\") Object meant = " + blockOf(200) + "\n}"));
  }

  @Test
  void aBlockWithLongJumpsStillRuns() throws Throwable {
    var source =
        "public class Sample { @SuppressWarnings(\"pronto\") public static Object run() { var a = %s return a.block(); } }";
    assertEquals(
        700,
        new Project(folder)
            .add("Sample", source.formatted(blockOf(700)))
            .compile()
            .call("Sample", "run"));
  }

  @Test
  void aBlockTooLargeForTheJvmIsAnErrorAndLeavesNoClass() throws IOException {
    var project =
        check(Kind.ERROR, "class Sample {\nObject huge = " + blockOf(1500) + " // 64 KB\n}");
    assertFalse(Files.exists(project.classes().resolve("Sample.class")));
  }

  @Test
  void tooManyLiveValuesIsAnError() throws IOException {
    var names = IntStream.range(0, 130).mapToObj(i -> "v" + i).toList();
    var declared =
        names.stream().map(name -> "long " + name + " = 1;").collect(Collectors.joining());
    var block =
        "Async.async(() -> { "
            + declared
            + " Async.done().await(); return "
            + String.join("+", names)
            + "; });";
    check(Kind.ERROR, "class Sample {\nObject a = " + block + " // Too many values\n}");
  }

  private static String blockOf(int awaits) {
    return "Async.async(() -> { int n = 0; "
        + "n += Async.succeed(1).await();".repeat(awaits)
        + " return n; });";
  }

  private Project check(Kind kind, String source) throws IOException {
    var project = new Project(folder).add("Sample", source);
    var messages = new ArrayList<>(project.javac());
    // javac adds this of its own accord wherever await's checked exception is not allowed.
    messages.removeIf(message -> message.text().startsWith("unreported exception"));
    messages.sort(Comparator.comparingLong(Project.Message::line));
    List<String> lines = source.lines().toList();
    var marked =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains(" // "))
            .mapToObj(i -> i + 1L)
            .toList();
    assertEquals(marked, messages.stream().map(Project.Message::line).toList(), messages::toString);
    for (var message : messages) {
      var line = lines.get((int) message.line() - 1);
      assertEquals(kind, message.kind());
      assertTrue(
          message.text().contains(line.substring(line.indexOf(" // ") + 4)), line + "\n" + message);
    }
    return project;
  }
}
