package dev.pronto.parity.random;

import dev.pronto.Outcome;
import dev.pronto.TimedOutException;
import java.io.IOException;
import java.util.concurrent.CancellationException;

/** Results as strings: a value, a failure that starts with "!", or {@link #STOPPED}. */
final class Results {
  static final String STOPPED = "stopped";
  static final String TIMED_OUT = "!timeout";
  static final String CANCELLATION = "!cancellation";

  private Results() {}

  static String value(Program program) {
    return "v" + program.id();
  }

  static String failure(Program program) {
    return "!" + program.id();
  }

  /** What {@link Op#MAP} and {@link Op#RECOVER} make of a result. */
  static String mapped(String result) {
    return "<" + result + ">";
  }

  static boolean isFailure(String result) {
    return result.startsWith("!");
  }

  static boolean isValue(String result) {
    return !isFailure(result) && !result.equals(STOPPED);
  }

  static String of(Outcome<?> outcome) {
    if (outcome instanceof Outcome.Succeeded<?> succeeded) {
      return String.valueOf(succeeded.value());
    }
    return outcome instanceof Outcome.Failed<?> failed ? of(failed.cause()) : STOPPED;
  }

  static String of(Throwable failure) {
    if (failure instanceof TimedOutException) {
      return TIMED_OUT;
    } else if (failure instanceof CancellationException) {
      return CANCELLATION;
    }
    return failure instanceof IOException ? failure.getMessage() : "!unexpected " + failure;
  }
}
