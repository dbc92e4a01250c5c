package dev.pronto.await.bytecode;

/**
 * Something the user must hear about a class.
 *
 * @param fatal whether the class was left as it was
 * @param line the source line, or 0 if it is not known
 * @param message the cause and the cure
 */
public record Problem(boolean fatal, int line, String message) {}
