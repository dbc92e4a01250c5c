package dev.pronto.benchmarks.report;

import dev.pronto.harness.Command;
import java.util.List;
import java.util.regex.Pattern;

/** Describes the hardware that figures are taken on. */
final class Machine {
  private static final Pattern MODEL = Pattern.compile("Model name:\\s*(.+)");

  private Machine() {}

  static String describe() {
    String system = System.getProperty("os.name");
    String model =
        switch (system) {
          case "Linux" ->
              MODEL
                  .matcher(Command.run(List.of("env", "LC_ALL=C", "lscpu")).orFail())
                  .results()
                  .map(found -> found.group(1) + " ")
                  .findFirst()
                  .orElse("");
          case "Mac OS X" ->
              Command.run(List.of("sysctl", "-n", "machdep.cpu.brand_string")).orFail().strip()
                  + " ";
          default -> "";
        };
    return Runtime.getRuntime().availableProcessors()
        + " "
        + model
        + "cores ("
        + System.getProperty("os.arch")
        + ", "
        + system
        + ")";
  }
}
