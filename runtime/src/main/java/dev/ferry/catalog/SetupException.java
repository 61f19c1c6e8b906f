package dev.ferry.catalog;

/** The cluster is set up in a way that would break a promise. The message says what to change. */
public final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SetupException(String message) {
    super(message);
  }
}
