package dev.pronto.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program in a Node process of its own, until that exits by itself. */
public final class Node {
  private static final String CALL_MAIN =
      """
      import { pathToFileURL } from 'node:url';
      const [file, ...args] = process.argv.slice(1);
      const { main } = await import(pathToFileURL(file));
      main(args, failure => { if (failure) throw failure; });
      """;

  private Node() {}

  /** Calls the {@code main} of a module that {@link TeaVmBuild} wrote. */
  public static Command.Result runMain(Path module, String... args) {
    var all = new ArrayList<>(List.of("--input-type=module", "-e", CALL_MAIN, module.toString()));
    all.addAll(List.of(args));
    return run(all.toArray(String[]::new));
  }

  /** Runs {@code node} with the given options, script and arguments. */
  public static Command.Result run(String... args) {
    var command = new ArrayList<>(List.of("node"));
    command.addAll(List.of(args));
    return Command.run(command);
  }
}
