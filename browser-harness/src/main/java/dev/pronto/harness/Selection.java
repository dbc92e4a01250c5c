package dev.pronto.harness;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engines and modes asked for on the command line. */
final class Selection {
  private Selection() {}

  static Set<Engine> engines() {
    return parse("parity", System.getProperty("parity"), Engine.class);
  }

  static Set<Mode> modes() {
    return parse("parity.modes", System.getProperty("parity.modes"), Mode.class);
  }

  static <E extends Enum<E>> Set<E> parse(String property, @Nullable String value, Class<E> type) {
    if (value == null) {
      return EnumSet.allOf(type);
    }
    var chosen = EnumSet.noneOf(type);
    for (String name : value.split(",", -1)) {
      try {
        chosen.add(Enum.valueOf(type, name.strip().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        String known = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
        throw new IllegalArgumentException(
            "-D" + property + " names '" + name + "'. Give a comma-separated list of " + known, e);
      }
    }
    return chosen;
  }
}
