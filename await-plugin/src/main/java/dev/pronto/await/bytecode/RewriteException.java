package dev.pronto.await.bytecode;

/** A block that cannot be rewritten. The message is for the user. */
public final class RewriteException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;

  /** Takes the source line, or 0 if it is not known. */
  public RewriteException(int line, String message) {
    super(message);
    this.line = line;
  }

  Problem problem() {
    return new Problem(true, line, String.valueOf(getMessage()));
  }
}
