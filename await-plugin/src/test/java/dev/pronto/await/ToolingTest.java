package dev.pronto.await;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.VMDeathEvent;
import dev.pronto.Async;
import dev.pronto.harness.Command;
import dev.pronto.jvm.JvmScheduler;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.RuntimeData;
import org.jacoco.core.runtime.SystemPropertiesRuntime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stack traces, breakpoints and coverage point at the user's lines. */
class ToolingTest {
  private static final String SAMPLE =
      """
      public class Sample { int limit = 100;
        Async<Integer> sum(Async<Integer> later) {
          return Async.async(() -> {
            int unused = 7;
            int total = 0;
            while (total < 4) {
              total += later.await();
            }
            try {
              total += later.await();
              if (total > limit)
                total = -1;
            } finally {
              total++;
            }
            return total;
          });
        }
        public static Object run() {
          var later = new Completer<Integer>();
          var sum = new Sample().sum(later);
          later.succeed(2);
          return sum.block();
        }
        public static void main(String[] args) { run(); }
      }
      """;

  @TempDir Path folder;

  @Test
  void aStackTraceNamesTheLineThatThrewAfterASuspension() throws IOException {
    var source = SAMPLE.replace("total++;", "total /= 0 * total;");
    var project = new Project(folder).add("Sample", source).compile();
    var top =
        assertThrows(ArithmeticException.class, () -> project.call("Sample", "run"))
            .getStackTrace()[0];
    assertEquals("Sample.lambda$sum$0(Sample.java:14)", top.toString());
  }

  @Test
  void breakpointsAreHitOncePerPassAndShowLiveLocals() throws Exception {
    assertEquals(
        List.of(
            "6 in Sample {total=0, unused=7}",
            "6 in Sample {total=2, unused=0}",
            "6 in Sample {total=4, unused=0}",
            "11 in Sample {total=6, unused=0}"),
        debug(new Project(folder).add("Sample", SAMPLE).compile("-g"), 6, 11));
  }

  @Test
  void keepLocalsShowsDeadLocalsToo() throws Exception {
    var project = new Project(folder).add("Sample", SAMPLE).compile("-g", "-Apronto.keepLocals");
    assertEquals(List.of("11 in Sample {total=6, unused=7}"), debug(project, 11));
  }

  @Test
  void coverageMissesOnlyTheLineThatDidNotRun() throws Throwable {
    var project = new Project(folder).add("Sample", SAMPLE).compile("-g");
    var file = project.classes().resolve("Sample.class");
    byte[] original = Files.readAllBytes(file);
    var runtime = new SystemPropertiesRuntime();
    var data = new RuntimeData();
    Files.write(file, new Instrumenter(runtime).instrument(original, "Sample"));
    runtime.startup(data);
    try {
      assertEquals(7, project.call("Sample", "run"));
    } finally {
      runtime.shutdown();
    }
    var executed = new ExecutionDataStore();
    data.collect(executed, new SessionInfoStore(), false);
    var report = new CoverageBuilder();
    new Analyzer(executed, report).analyzeClass(original, "Sample");
    var coverage = report.getClasses().iterator().next();

    var linesByStatus = new TreeMap<Integer, List<Integer>>();
    IntStream.rangeClosed(3, 16)
        .forEach(
            line ->
                linesByStatus
                    .computeIfAbsent(
                        coverage.getLine(line).getStatus(), unused -> new ArrayList<>())
                    .add(line));
    assertEquals(List.of(12), linesByStatus.get(ICounter.NOT_COVERED));
    // The await on line 10 never suspended, and the condition on line 11 never held.
    assertEquals(List.of(10, 11), linesByStatus.get(ICounter.PARTLY_COVERED));
    assertEquals(List.of(3, 4, 5, 6, 7, 14, 16), linesByStatus.get(ICounter.FULLY_COVERED));
  }

  /** Runs the sample under a debugger on loopback, and describes each stop at {@code lines}. */
  private static List<String> debug(Project project, int... lines) throws Exception {
    var connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("localAddress").setValue("127.0.0.1");
    arguments.get("timeout").setValue("60000");
    var address = connector.startListening(arguments);
    var agent =
        "-agentlib:jdwp=transport=dt_socket,address=127.0.0.1"
            + address.substring(address.lastIndexOf(':'));
    var classPath =
        project.classes() + File.pathSeparator + Project.pathOf(Async.class, JvmScheduler.class);
    var process = new ProcessBuilder(Command.java(), agent, "-cp", classPath, "Sample").start();
    try {
      return stopsOf(connector.accept(arguments), lines);
    } finally {
      process.destroyForcibly();
      connector.stopListening(arguments);
    }
  }

  private static List<String> stopsOf(VirtualMachine vm, int... lines) throws Exception {
    var requests = vm.eventRequestManager();
    var onLoad = requests.createClassPrepareRequest();
    onLoad.addClassFilter("Sample");
    onLoad.enable();
    var stops = new ArrayList<String>();
    while (true) {
      var events = vm.eventQueue().remove(60_000);
      assertNotNull(events, "the program hung");
      for (var event : events) {
        if (event instanceof VMDeathEvent) {
          return stops;
        } else if (event instanceof BreakpointEvent stop) {
          stops.add(describe(stop));
        } else if (event instanceof ClassPrepareEvent loaded) {
          for (int line : lines) {
            loaded
                .referenceType()
                .locationsOfLine(line)
                .forEach(at -> requests.createBreakpointRequest(at).enable());
          }
        }
      }
      events.resume();
    }
  }

  private static String describe(BreakpointEvent stop)
      throws IncompatibleThreadStateException, AbsentInformationException {
    var frame = stop.thread().frame(0);
    var numbers = new TreeMap<String, String>();
    for (var variable : frame.visibleVariables()) {
      if (variable.typeName().equals("int")) {
        numbers.put(variable.name(), frame.getValue(variable).toString());
      }
    }
    return stop.location().lineNumber()
        + " in "
        + frame.thisObject().referenceType().name()
        + " "
        + numbers;
  }
}
