package dev.pronto.packaging;

import static java.util.stream.Collectors.joining;

import dev.pronto.Pollable;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a program, to be compiled but never run, that calls everything public in some types.
 *
 * <p>TeaVM follows a call only into classes that can reach its receiver. So every result goes into
 * one field, and every receiver and argument comes out of it.
 */
final class EveryCall {
  static final String CLASS_NAME = "EveryCall";

  private EveryCall() {}

  static String source(List<Class<?>> types) {
    var statements = new ArrayList<String>();
    Set<Class<?>> used = new LinkedHashSet<>(types);
    for (Executable member : members(types)) {
      statements.add(call(member));
      used.addAll(List.of(member.getParameterTypes()));
    }
    used.stream().filter(EveryCall::isCallback).map(EveryCall::implement).forEach(statements::add);
    // The conditions keep a call that never returns from hiding those after it.
    return """
      public class EveryCall {
        static Object any;
        static int number;
        public static void main(String[] args) throws Throwable {
          number = args.length;
          any = "";
          any = String.class;
          any = new RuntimeException();
          any = java.time.Duration.ZERO;
          any = new java.util.ArrayList<>(java.util.List.of(any));
          %s
        }
      }
      """
        .formatted(
            statements.stream()
                .map(s -> "if (number++ == 0) { " + s + " }")
                .collect(joining("\n")));
  }

  static List<Executable> members(List<Class<?>> types) {
    return types.stream()
        .<Executable>flatMap(
            type ->
                Stream.concat(
                    Arrays.stream(type.getDeclaredMethods()),
                    Arrays.stream(type.getConstructors()).filter(c -> !isAbstract(type))))
        .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
        .toList();
  }

  private static String call(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    String arguments =
        Arrays.stream(member.getParameterTypes())
            .map(EveryCall::valueOf)
            .collect(joining(", ", "(", ");"));
    if (!(member instanceof Method method)) {
      return "any = new " + owner.getCanonicalName() + arguments;
    }
    return (method.getReturnType() == void.class ? "" : "any = ")
        + (Modifier.isStatic(method.getModifiers()) ? owner.getCanonicalName() : valueOf(owner))
        + "."
        + method.getName()
        + arguments;
  }

  /** Whether users implement the type, and so are handed what the library passes to it. */
  private static boolean isCallback(Class<?> type) {
    return isAbstract(type)
        && !type.isSealed()
        && !Iterable.class.isAssignableFrom(type)
        && (type.isInterface() || type == Pollable.class);
  }

  private static String implement(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .filter(method -> Modifier.isAbstract(method.getModifiers()))
        .map(EveryCall::override)
        .distinct()
        .collect(joining("\n", "any = new " + type.getCanonicalName() + "() {", "};"));
  }

  private static String override(Method method) {
    Class<?>[] types = method.getParameterTypes();
    Class<?> result = method.getReturnType();
    return "public %s %s(%s) { %s %s }"
        .formatted(
            result.getCanonicalName(),
            method.getName(),
            IntStream.range(0, types.length)
                .mapToObj(i -> types[i].getCanonicalName() + " p" + i)
                .collect(joining(", ")),
            IntStream.range(0, types.length).mapToObj(i -> "any = p" + i + ";").collect(joining()),
            result == void.class ? "" : "return " + valueOf(result) + ";");
  }

  private static String valueOf(Class<?> type) {
    if (type == boolean.class) {
      return "(number > 0)";
    }
    return "((" + type.getCanonicalName() + (type.isPrimitive() ? ") number)" : ") any)");
  }

  private static boolean isAbstract(Class<?> type) {
    return Modifier.isAbstract(type.getModifiers());
  }
}
