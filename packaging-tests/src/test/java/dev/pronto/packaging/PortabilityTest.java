package dev.pronto.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pronto.harness.Command;
import dev.pronto.harness.TeaVmBuild;
import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TeaVM notices a missing JDK class only in code it can reach, so these tests reach all of it. */
public class PortabilityTest {
  @TempDir Path directory;

  @Test
  void teaVmCompilesACallToEveryPublicMethodOfCore() throws IOException {
    List<Class<?>> types = Artifact.CORE.exportedTypes();
    Set<String> reached = compileCallsTo(types);
    List<String> missed =
        EveryCall.members(types).stream()
            .filter(member -> !Modifier.isAbstract(member.getModifiers()))
            .map(PortabilityTest::signature)
            .filter(signature -> !reached.contains(signature))
            .toList();
    assertEquals(List.of(), missed, "TeaVM did not look inside these");
  }

  /** Has a fault that is reachable only through an object passed to a callback. */
  public static final class NotPortable {
    private NotPortable() {}

    public static void open(Consumer<NotPortable> body) {
      body.accept(new NotPortable());
    }

    public boolean future() {
      return new CompletableFuture<>().isDone();
    }
  }

  @Test
  void aMethodThatIsNotPortableIsFound() {
    var error =
        assertThrows(IllegalStateException.class, () -> compileCallsTo(List.of(NotPortable.class)));
    assertTrue(error.getMessage().contains("NotPortable.future"), error.getMessage());
  }

  private Set<String> compileCallsTo(List<Class<?>> types) throws IOException {
    Path source = directory.resolve(EveryCall.CLASS_NAME + ".java");
    Files.writeString(source, EveryCall.source(types));
    String classPath = Artifact.CORE.classes() + File.pathSeparator + "target/test-classes";
    // In a process of its own, since pronto-await, which is on this one's class path, would refuse
    // the calls.
    String javac = Path.of(Command.java()).resolveSibling("javac").toString();
    Command.run(List.of(javac, "--release", "17", "-cp", classPath, source.toString())).orFail();
    var build = TeaVmBuild.of(EveryCall.CLASS_NAME).alsoFrom(directory);
    build.writeTo(directory.resolve("out.mjs"));
    return build.reachedMethods();
  }

  private static String signature(Executable member) {
    Class<?> result = member instanceof Method method ? method.getReturnType() : void.class;
    return member.getDeclaringClass().getName()
        + "."
        + (member instanceof Method ? member.getName() : "<init>")
        + MethodType.methodType(result, member.getParameterTypes()).toMethodDescriptorString();
  }
}
