package dev.pronto.await.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random method body that uses a {@link Probe} named {@code p}. One seed gives a body in
 * direct style, or its twin in plain blocking Java.
 */
final class BodyGenerator {
  private static final List<String> CAUGHT =
      List.of(
          "java.io.IOException",
          "RuntimeException",
          "Exception",
          "Throwable",
          "java.io.IOException | RuntimeException");

  private final Random random;
  private final boolean direct;
  private int names;
  private boolean suitsEclipse = true;

  /**
   * What code may use where it stands.
   *
   * @param suffix ends the names of the variables of the innermost block
   * @param jumps the statements that leave from here, with # for a value
   * @param mayTry false where javac itself crashes on a try: deep inside an expression
   */
  private record Scope(
      String suffix, List<String> ints, List<String> jumps, boolean inFinally, boolean mayTry) {
    Scope withInt(String name) {
      return new Scope(suffix, plus(ints, name), jumps, inFinally, mayTry);
    }

    Scope withJumps(String... more) {
      return new Scope(suffix, ints, plus(jumps, more), inFinally, mayTry);
    }

    Scope insideSwitchExpression() {
      return new Scope(suffix, ints, List.of("yield #;"), inFinally, mayTry);
    }

    Scope insideFinally() {
      return new Scope(suffix, ints, jumps, true, mayTry);
    }

    Scope withoutTry() {
      return new Scope(suffix, ints, jumps, inFinally, false);
    }

    private static List<String> plus(List<String> list, String... more) {
      var all = new ArrayList<>(list);
      all.addAll(List.of(more));
      return all;
    }
  }

  private BodyGenerator(long seed, boolean direct) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.direct = direct;
  }

  static String direct(long seed) {
    return "Async.<Integer>async(() -> " + new BodyGenerator(seed, true).body(2, false) + ")";
  }

  static String blocking(long seed) {
    return "p.call(() -> " + new BodyGenerator(seed, false).body(2, false) + ")";
  }

  /**
   * The Eclipse compiler crashes or writes invalid classes for some trys in switch expressions, and
   * its form of a finally clause that cannot complete is refused.
   */
  static boolean suitsEclipse(long seed) {
    var generator = new BodyGenerator(seed, true);
    generator.body(2, false);
    return generator.suitsEclipse;
  }

  private String body(int depth, boolean inFinally) {
    var suffix = name("_");
    var scope =
        new Scope(
            suffix, List.of("a" + suffix, "b" + suffix), List.of("return #;"), inFinally, true);
    return own(
            "{\nint a$ = 1, b$ = 2; long w$ = 3; double d$ = 0.5; String s$ = \"\"; Object o$ = null; int[] r$ = {4, 5};\n",
            scope)
        + compound(scope, depth)
        + statements(scope, 0)
        + own(
            random.nextBoolean()
                ? "return a$;\n}"
                : "return p.mix(a$ + b$ + r$[0] + r$[1], w$, d$, s$, o$);\n}",
            scope);
  }

  private String statements(Scope scope, int depth) {
    var code = new StringBuilder();
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      if (random.nextInt(4) == 0) {
        var local = name("v");
        code.append("int ").append(local).append(" = ").append(number(scope, 1)).append(";\n");
        scope = scope.withInt(local);
      }
      code.append(
              depth > 0 && random.nextInt(4) > 0
                  ? compound(scope, depth - 1)
                  : simple(scope, depth))
          .append('\n');
    }
    return code.toString();
  }

  private String simple(Scope scope, int depth) {
    return switch (random.nextInt(depth > 0 ? 14 : 12)) {
      case 0, 1 -> own("a$ += ", scope) + number(scope, 2) + ";";
      case 2 -> own("b$ = ", scope) + await(scope, number(scope, 1)) + ";";
      case 3 -> own("w$ = w$ * 3 + ", scope) + await(scope, own("w$", scope)) + ";";
      case 4 -> own("d$ = d$ / 2 + ", scope) + await(scope, "1.5") + ";";
      case 5 -> own("s$ += ", scope) + await(scope, "\"x\"") + ";";
      case 6 -> own("r$[a$ & 1] += ", scope) + number(scope, 1) + ";";
      case 7 -> own("o$ = ", scope) + condition(scope, 1) + " ? new StringBuilder() : null;";
      case 8 -> "p.risk();";
      case 9 -> "if (" + condition(scope, 1) + ") " + jump(scope);
      case 10 -> box(scope, 1) + ";";
      case 12, 13 -> own("b$ += ", scope) + switchExpression(scope, 1) + ";";
      default -> "p.note(" + number(scope, Math.max(1, depth)) + ");";
    };
  }

  private String compound(Scope scope, int depth) {
    int kind = random.nextInt(scope.mayTry() ? 12 : 6);
    suitsEclipse &= kind < 6 || !scope.jumps().contains("yield #;");
    return switch (kind) {
      case 0 ->
          "if ("
              + condition(scope, 2)
              + ") "
              + block(scope, depth)
              + " else "
              + block(scope, depth);
      case 1, 2, 3 -> loop(scope, depth);
      case 4 -> switchStatement(scope, depth);
      case 5 -> {
        var label = name("block");
        yield label + ": " + block(scope.withJumps("break " + label + ";"), depth);
      }
      case 6 -> {
        var resource = name("resource");
        yield "try (var " + resource + " = p.open(" + number(scope, 1) + "))" + block(scope, depth);
      }
      default -> tryStatement(scope, depth);
    };
  }

  private String loop(Scope scope, int depth) {
    var label = name("loop");
    var i = name("i");
    var inside = scope.withInt(i).withJumps("break " + label + ";", "continue " + label + ";");
    var template =
        switch (random.nextInt(6)) {
          case 0 -> "LOOP: for (int I = 0; I < 2; I++) { BODY }";
          case 1 -> "LOOP: for (int I = 0; I < 2; I += " + await(scope, "1") + ") { BODY }";
          case 2 -> "{ int I = 0; LOOP: while (" + await(scope, "I++") + " < 2) { BODY } }";
          case 3 -> "{ int I = 0; LOOP: do { BODY } while (++I < 2); }";
          case 4 -> "{ int I = 0; LOOP: for (;;) { if (I++ == 2) break; BODY } }";
          default -> "LOOP: for (int I : new int[] {7, " + await(scope, "8") + "}) { BODY }";
        };
    return template
        .replace("LOOP", label)
        .replace("I", i)
        .replace("BODY", statements(inside, depth));
  }

  private String switchStatement(Scope scope, int depth) {
    boolean onString = random.nextBoolean();
    var quote = onString ? "\"" : "";
    return ("switch (" + (onString ? "\"\" + " : "") + "(" + number(scope, 1) + " & 3)) {\n")
        + ("case " + quote + 0 + quote + ": " + block(scope, depth))
        + ("case " + quote + 1 + quote + ": " + block(scope, 0) + " break;\n")
        + ("default: " + block(scope, depth) + "}");
  }

  private String tryStatement(Scope scope, int depth) {
    boolean hasFinally = random.nextInt(3) > 0;
    boolean unwinds = !direct && !scope.inFinally();
    var code = "try {\np.note(" + names + ");\n" + statements(scope, depth) + ending(scope) + "}";
    if (!hasFinally || random.nextBoolean()) {
      var e = name("e");
      code +=
          " catch ("
              + pick(CAUGHT)
              + " "
              + e
              + ") {\n"
              + (unwinds ? "p.unwindIfStopped(" + e + ");\n" : "");
      code += (random.nextInt(4) == 0 ? "" : statements(scope, depth)) + ending(scope) + "}";
    }
    if (hasFinally) {
      var inside = scope.insideFinally();
      var ending = ending(inside);
      suitsEclipse &= ending.isEmpty();
      code += " finally {\n" + statements(inside, Math.min(depth, 1)) + ending + "}";
      var t = name("t");
      if (unwinds) {
        code =
            "try { try { %s } catch (Throwable %s) { p.unwindIfStopped(%s); throw %s; } } finally { p.unwindIfStopped(null); }"
                .formatted(code, t, t, t);
      }
    }
    // The if keeps the next statement legal when this one cannot complete.
    return "if (p.note(0) == 0) " + code;
  }

  private String ending(Scope scope) {
    return random.nextInt(6) == 0 ? jump(scope) + "\n" : "";
  }

  private String jump(Scope scope) {
    return random.nextInt(6) == 0
        ? "throw new IllegalStateException(\"thrown" + names + "\");"
        : pick(scope.jumps()).replace("#", number(scope, 1));
  }

  private String block(Scope scope, int depth) {
    return "{\n" + statements(scope, depth) + "}";
  }

  private String number(Scope scope, int depth) {
    if (depth <= 0) {
      return random.nextBoolean() ? pick(scope.ints()) : String.valueOf(random.nextInt(9));
    }
    int next = depth - 1;
    return switch (random.nextInt(32)) {
      case 0, 1, 2 ->
          "("
              + number(scope, next)
              + pick(List.of(" + ", " * ", " ^ "))
              + await(scope, number(scope, next))
              + ")";
      case 3, 4 ->
          "("
              + condition(scope, next)
              + " ? "
              + number(scope, next)
              + " : "
              + await(scope, number(scope, next))
              + ")";
      case 5, 6 ->
          own("p.mix(a$++, w$, d$, s$, ", scope)
              + (random.nextBoolean() ? "null" : await(scope, own("o$", scope)))
              + ")";
      case 7, 8 -> box(scope, depth) + ".value()";
      case 9 -> own("(\"\" + w$ + ", scope) + await(scope, number(scope, next)) + ").length()";
      case 10 -> switchExpression(scope.withoutTry(), next);
      case 11 -> nestedBlock(scope);
      case 12, 13, 14, 15, 16, 17, 18, 19 -> await(scope, number(scope, next));
      default -> number(scope, 0);
    };
  }

  private String switchExpression(Scope scope, int depth) {
    var inside = scope.insideSwitchExpression();
    return ("(1 + switch ("
            + number(scope, 0)
            + " & 1) {\ncase 0 -> "
            + number(scope, depth)
            + ";\n")
        + ("default -> {\n" + statements(inside, 1) + "yield " + number(scope, 0) + ";\n}})");
  }

  private String nestedBlock(Scope scope) {
    var body = body(0, scope.inFinally());
    return direct
        ? "(int) Async.<Integer>async(() -> " + body + ").await()"
        : "p.call(() -> " + body + ")";
  }

  private String box(Scope scope, int depth) {
    return own("new Probe.Box(p, w$, ", scope) + number(scope, depth) + ")";
  }

  private String condition(Scope scope, int depth) {
    return switch (random.nextInt(depth > 0 ? 5 : 2)) {
      case 0 -> "p.flip()";
      case 1 -> await(scope, "p.flip()");
      case 2 -> "(" + number(scope, depth - 1) + " & 1) == 0";
      default ->
          "("
              + condition(scope, depth - 1)
              + pick(List.of(" && ", " || "))
              + condition(scope, depth - 1)
              + ")";
    };
  }

  private String await(Scope scope, String value) {
    return direct
        ? "p.later(" + value + ").await()"
        : "p.now(" + scope.inFinally() + ", " + value + ").get()";
  }

  private static String own(String code, Scope scope) {
    return code.replace("$", scope.suffix());
  }

  private String name(String prefix) {
    return prefix + names++;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
