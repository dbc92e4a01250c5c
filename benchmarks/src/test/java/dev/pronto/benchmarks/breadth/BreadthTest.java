package dev.pronto.benchmarks.breadth;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.pronto.Async;
import dev.pronto.Each;
import dev.pronto.Schedulers;
import dev.pronto.Tasks;
import dev.pronto.benchmarks.Workload;
import dev.pronto.jvm.JvmAsync;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BreadthTest {
  private static final Breadth BREADTH = new Breadth();

  @AfterAll
  static void stopThreads() {
    BREADTH.close();
  }

  @TestFactory
  Stream<DynamicTest> everyCellAgreesWithPlainCode() {
    return BREADTH.cells(List.of(1, 30)).stream()
        .map(
            cell ->
                dynamicTest(
                    cell.library() + " " + cell.workload(),
                    () ->
                        Schedulers.within(
                            Workload.SAME_THREAD,
                            () -> {
                              cell.check();
                              return cell;
                            })));
  }

  @Test
  void everyOperatorAndBridgeHasARow() {
    Set<String> named =
        BREADTH.rows.stream()
            .flatMap(row -> Pattern.compile("[, ]+").splitAsStream(row.name))
            .collect(Collectors.toSet());
    List<String> missing = new ArrayList<>();
    for (Class<?> type : List.of(Async.class, Each.class, Tasks.class, JvmAsync.class)) {
      for (Method method : type.getDeclaredMethods()) {
        String name = (type == Async.class ? "" : type.getSimpleName() + ".") + method.getName();
        if (Modifier.isPublic(method.getModifiers()) && !named.contains(name)) {
          missing.add(name);
        }
      }
    }
    assertEquals(List.of(), missing);
  }
}
