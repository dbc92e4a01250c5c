package dev.pronto.concurrent;

/** The failure of a send to a closed {@link Channel}, or of a receive from a closed, empty one. */
public final class ChannelClosedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ChannelClosedException(String message) {
    super(message);
  }
}
