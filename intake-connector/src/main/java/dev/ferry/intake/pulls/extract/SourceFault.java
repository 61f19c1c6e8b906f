package dev.ferry.intake.pulls.extract;

/** The source could not be read to its end, which says nothing about its data. */
public final class SourceFault extends Exception {
  private static final long serialVersionUID = 1;

  /** It has no cause, because the messages of clients and drivers quote credentials. */
  public SourceFault(String message) {
    super(message);
  }
}
