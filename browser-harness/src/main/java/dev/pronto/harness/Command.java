package dev.pronto.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end. */
public final class Command {
  /** How long a program may run unless the caller says otherwise. */
  public static final Duration DEFAULT_LIMIT = Duration.ofMinutes(2);

  /** What a program left: its exit code, standard output and standard error. */
  public record Result(int exitCode, String out, String err) {
    /** Returns the standard output, or fails with all the output unless the exit code is zero. */
    public String orFail() {
      if (exitCode != 0) {
        throw new AssertionError("The program exited with " + exitCode + ":\n" + out + err);
      }
      return out;
    }
  }

  private Command() {}

  /** Runs {@code command} in the current directory. */
  public static Result run(List<String> command) {
    return run(new ProcessBuilder(command), DEFAULT_LIMIT);
  }

  /** Runs {@code command}; if it outlasts {@code limit}, kills it and fails. */
  public static Result run(ProcessBuilder command, Duration limit) {
    Path logs = Scratch.directory("command");
    Path out = logs.resolve("out");
    Path err = logs.resolve("err");
    try {
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        boolean exited = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        String output = Files.readString(out);
        String errors = Files.readString(err);
        if (!exited) {
          throw new AssertionError(
              command.command() + " was still running after " + limit + ":\n" + output + errors);
        }
        return new Result(process.exitValue(), output, errors);
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted while waiting for " + command.command(), e);
    }
  }

  /** Returns the path of the {@code java} that is running the caller. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
