package dev.pronto.await.bytecode;

/** The wrong ways to use direct style, worded once for the source and the bytecode checks. */
public enum Misuse {
  /** An await with no block around it. */
  OUTSIDE_BLOCK(
      "await() is allowed only inside Async.async(() -> ...). Wrap this code in such a block, with"
          + " the lambda written directly as the argument, or chain with map or flatMap."),
  /** An await in a lambda that is inside a block. */
  NESTED_LAMBDA(
      "await() cannot suspend a lambda nested in an Async.async block. Use a loop, use Each (such"
          + " as Each.map(items, ...).await()), or give the lambda an Async.async block of its"
          + " own."),
  /** An await in a class that is inside a block. */
  NESTED_CLASS(
      "await() cannot suspend a class nested in an Async.async block. Await the value before the"
          + " class, or give this code an Async.async block of its own."),
  /** {@code value::await}. */
  AWAIT_REFERENCE(
      "await cannot be a method reference. Call await() in a loop inside Async.async, or await"
          + " Async.collectAll(values) or Each.map(items, ...)."),
  /** {@code Async::async}. */
  ASYNC_REFERENCE(
      "Async.async cannot be a method reference. Write Async.async(() -> ...), or Async::attempt"
          + " for a body that does not await."),
  /** An await that would suspend with a monitor held. */
  SYNCHRONIZED(
      "await() is not allowed inside synchronized, because the block may resume on another thread."
          + " Move it out of the synchronized statement, or use AsyncSemaphore.withPermit."),
  /** Compilers erase such a try statement, so its finally clause cannot be recognised. */
  EMPTY_TRY(
      "await() in the finally clause of an empty try would be cancelled like any other. Remove the"
          + " try, and write value.uncancelable().await() to shield the wait."),
  /** Only in the output of the Eclipse compiler, which leaves no trace of where the clause ends. */
  ABRUPT_FINALLY(
      "A block that awaits cannot be cancelled safely with this finally clause, which always ends"
          + " in return, throw, break or continue. Move that statement after the try, or compile"
          + " with javac.");

  private final String message;

  Misuse(String message) {
    this.message = message;
  }

  /** Says what is wrong and what to write instead. */
  public String message() {
    return message;
  }
}
