package dev.pronto.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.pronto.explorer.Program;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Runs a program under Lincheck, which switches threads at plain fields and arrays too. The class
 * and its steps are public for Lincheck, which makes one instance for each interleaving.
 */
public final class LincheckRun {
  /** Static because Lincheck needs a constructor with no parameters. */
  private static Supplier<Program> programs;

  private final Program program = programs.get();

  /** Lincheck would take what a step throws for its result. */
  private Throwable failure;

  static void explore(Supplier<Program> explored, int interleavings) {
    programs = explored;
    List<List<Actor>> threads =
        IntStream.range(0, explored.get().setUp())
            .mapToObj(index -> List.of(step("runThread", index)))
            .toList();
    new ModelCheckingOptions()
        .iterations(0)
        .invocationsPerIteration(interleavings)
        .verifier(EpsilonVerifier.class)
        // Lincheck does not watch what an atomic method makes, so a parker would really park.
        .addGuarantee(
            forClasses(ModelScheduler.class.getName())
                .methods(name -> !name.equals("parker"))
                .treatAsAtomic())
        // Lincheck stops the clock, which is what ends this spin.
        .addGuarantee(forClasses("dev.pronto.jvm.Spin").allMethods().ignore())
        .addCustomScenario(
            new ExecutionScenario(List.of(step("setUp")), threads, List.of(step("finish")), null))
        .check(LincheckRun.class);
  }

  private static Actor step(String name, Object... arguments) {
    for (var method : LincheckRun.class.getMethods()) {
      if (method.getName().equals(name)) {
        return new Actor(method, List.of(arguments));
      }
    }
    throw new IllegalArgumentException(name);
  }

  public void setUp() {
    attempt(program::setUp);
  }

  public void runThread(int index) {
    attempt(() -> program.runThread(index));
  }

  public void finish() {
    attempt(program::finish);
  }

  @Validate
  public void validate() {
    if (failure != null) {
      throw new AssertionError(failure);
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (Exception | AssertionError thrown) {
      failure = failure == null ? thrown : failure;
    }
  }
}
