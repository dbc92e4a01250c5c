package dev.pronto.parity.direct;

import static dev.pronto.parity.direct.Source.check;

import dev.pronto.Async;
import dev.pronto.Pair;
import dev.pronto.Pollable;
import dev.pronto.harness.ParityTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Rule 25: in any position, an await behaves as it would if it blocked. */
class AwaitPositionsTest {
  @ParityTest
  void inLoopsWithLabelledJumps() {
    check(
        "00 10 11 20 21 22 ",
        in ->
            Async.async(
                () -> {
                  var seen = "";
                  rows:
                  for (int row = in.of(0).await();
                      in.of(row < 9).await();
                      row += in.of(1).await()) {
                    int column = 0;
                    do {
                      if (in.of(row == 3).await()) {
                        break rows;
                      } else if (column > row) {
                        continue rows;
                      }
                      seen += row + "" + in.of(column).await() + " ";
                    } while (in.of(++column).await() < 9);
                  }
                  return seen;
                }));
  }

  @ParityTest
  void afterANullLocalOverAnArrayAndInAnEndlessLoop() {
    check(
        "abc6",
        in ->
            Async.async(
                () -> {
                  String last = null;
                  var joined = "";
                  for (var part : new String[] {"a", "b", "c"}) {
                    joined += in.of(part).await();
                  }
                  int sum = 0;
                  for (; ; ) {
                    sum += in.of(2).await();
                    if (last != null) {
                      return joined + sum;
                    }
                    last = sum == 4 ? joined : null;
                  }
                }));
  }

  @ParityTest
  void inTheMiddleOfExpressionsOfEveryType() {
    check(
        List.of(5_000_000_002L, 4.0, 1.5f, 'b', (byte) 3, 13, true),
        in ->
            Async.async(
                () -> {
                  long wide = 5_000_000_000L;
                  double real = 1.5;
                  float half = 0.5f;
                  char letter = 'a';
                  byte small = 1;
                  int[] cells = {10, 20};
                  int at = 0;
                  cells[at++] += in.of(at).await() + 2;
                  return List.of(
                      wide + in.of(2L).await(),
                      real + in.of(2.5).await(),
                      half + in.of(1f).await(),
                      (char) (letter + in.of(1).await()),
                      (byte) (small + in.of(2).await()),
                      cells[0],
                      in.of(false).await() || (in.of(true).await() && at == 1));
                }));
  }

  @ParityTest
  @SuppressWarnings("fallthrough")
  void inSwitchStatementsAndExpressions() {
    check(
        "two three 107",
        in ->
            Async.async(
                () -> {
                  var text = "";
                  switch (in.of("two").await()) {
                    case "two":
                      text += in.of("two ").await();
                    // fall through
                    default:
                      text += in.of("three ").await();
                  }
                  return text
                      + (100
                          + switch (in.of(0).await()) {
                            case 0 -> {
                              int sum = 1;
                              while (sum < 7) {
                                sum += in.of(2).await();
                              }
                              yield sum;
                            }
                            default -> in.of(-1).await();
                          });
                }));
  }

  @ParityTest
  void inConstructorArguments() {
    check(
        new Pair<>(new Pair<>(1L, "b"), "3 anonymous"),
        in ->
            Async.async(
                () ->
                    new Pair<>(
                        new Pair<>(1L, in.of(true).await() ? in.of("b").await() : null),
                        new Numbered(in.of(3).await()) {
                          @Override
                          String describe() {
                            return super.describe() + " anonymous";
                          }
                        }.describe())));
  }

  @ParityTest
  void inTheCreationOfInnerAndLocalClassesAndOfArrays() {
    check(
        List.of(7, 6, 3, 2),
        in ->
            Async.async(
                () -> {
                  int captured = in.of(4).await();
                  class Local {
                    final int sum;

                    Local(int number) {
                      sum = number + captured;
                    }
                  }
                  var inner = in.of(new Numbered(5)).await().new Plus(in.of(2).await());
                  int[][] grid = new int[in.of(2).await()][in.of(3).await()];
                  IntSupplier bound = in.of("ab").await()::length;
                  return List.of(
                      inner.sum,
                      new Local(in.of(2).await()).sum,
                      grid[in.of(1).await()].length,
                      bound.getAsInt());
                }));
  }

  @ParityTest
  void failuresAreThrownAtTheAwaitAsTheyAre() {
    var failure = new IOException("lost");
    check(
        List.of("open", "close", failure, "finally"),
        in ->
            Async.async(
                () -> {
                  var log = new ArrayList<Object>();
                  try (AutoCloseable resource =
                      in.<AutoCloseable>of(() -> log.add("close")).await()) {
                    log.add("open");
                    in.failing(failure).await();
                    log.add("not reached");
                  } catch (IOException | IllegalStateException e) {
                    log.add(in.of(e).await());
                  } finally {
                    log.add(in.of("finally").await());
                  }
                  return log;
                }));
  }

  @ParityTest
  void aReturnValueSurvivesAnAwaitInFinally() {
    check(
        1,
        in ->
            Async.async(
                () -> {
                  int[] value = {1};
                  try {
                    return value[0];
                  } finally {
                    value[0] = in.of(2).await();
                  }
                }));
  }

  @ParityTest
  void inNestedBlocksAndRecursion() {
    check(
        8,
        in ->
            Async.async(
                () -> {
                  int first = in.of(1).await();
                  return Async.async(() -> first + fibonacci(in, 5).await()).await()
                      + in.of(2).await();
                }));
  }

  private static Async<Integer> fibonacci(Source in, int n) {
    return Async.async(
        () ->
            n < 2 ? in.of(n).await() : fibonacci(in, n - 1).await() + fibonacci(in, n - 2).await());
  }

  @ParityTest
  @SuppressWarnings("JdkObsolete") // The two builders share a package-private superclass.
  void withALocalWhoseTypeCannotBeNamed() {
    check(
        2,
        in ->
            Async.async(
                () -> {
                  var text = in.of(true).await() ? new StringBuilder("ab") : new StringBuffer();
                  in.of(0).await();
                  return ((CharSequence) text).length();
                }));
  }

  @ParityTest
  void onEveryKindOfAsync() {
    check(
        "pollable running",
        in ->
            Async.async(
                () -> {
                  var leaf =
                      new Pollable<String>() {
                        @Override
                        public Async<String> poll(Runnable wake) {
                          return in.of("pollable ");
                        }
                      };
                  return leaf.await() + generic(in.of("running").start()).await();
                }));
  }

  private static <T, A extends Async<T>> Async<T> generic(A value) {
    return Async.async(() -> value.await());
  }

  @ParityTest
  void inConstructorsInitialisersAndInterfaces() {
    check(
        List.of(1, 2, 3, "4 4", 5, 6, 7),
        in ->
            Async.async(
                () -> {
                  var host = new Host(in);
                  return List.of(
                      Host.STATIC.await(),
                      host.field.await(),
                      host.fromConstructor.await(),
                      host.viaThisAndSuper(in).await(),
                      host.viaDefault(in).await(),
                      Counted.viaStatic(in).await(),
                      host.beforeSuper.await());
                }));
  }

  private static class Numbered {
    final int number;

    Numbered(int number) {
      this.number = number;
    }

    String describe() {
      return String.valueOf(number);
    }

    final class Plus {
      final int sum;

      Plus(int more) {
        sum = number + more;
      }
    }
  }

  private interface Counted {
    int count();

    default Async<Integer> viaDefault(Source in) {
      return Async.async(() -> in.of(1).await() + count());
    }

    static Async<Integer> viaStatic(Source in) {
      return Async.async(() -> in.of(6).await());
    }
  }

  private static final class Host extends Numbered implements Counted {
    static final Async<Integer> STATIC = Async.async(() -> Async.succeed(1).await());

    final Async<Integer> field = Async.async(() -> Async.yieldNow().as(2).await());
    final Async<Integer> fromConstructor;
    final Async<Integer> beforeSuper;

    Host(Source in) {
      this(in, Async.async(() -> in.of(7).await()));
    }

    private Host(Source in, Async<Integer> beforeSuper) {
      super(4);
      this.beforeSuper = beforeSuper;
      fromConstructor = Async.async(() -> in.of(-1).await() + number);
    }

    Async<String> viaThisAndSuper(Source in) {
      return Async.async(() -> count() + in.of(" ").await() + super.describe());
    }

    @Override
    String describe() {
      return "overridden";
    }

    @Override
    public int count() {
      return number;
    }
  }
}
