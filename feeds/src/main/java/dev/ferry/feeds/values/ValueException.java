package dev.ferry.feeds.values;

/** A value does not fit its field. The message never holds the value of a sensitive field. */
public final class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ValueException(String message) {
    // This is about data, not code, and may be thrown for every row.
    super(message, null, false, false);
  }
}
