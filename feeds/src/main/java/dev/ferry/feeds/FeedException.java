package dev.ferry.feeds;

/** A feed cannot be used. The message is for the user: it names the file, line and cause. */
public final class FeedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public FeedException(String message) {
    super(message);
  }
}
