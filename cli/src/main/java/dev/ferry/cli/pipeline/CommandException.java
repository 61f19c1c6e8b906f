package dev.ferry.cli.pipeline;

/** Ends a command with a message for its user. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean usage;

  private CommandException(String message, boolean usage) {
    super(message);
    this.usage = usage;
  }

  /** The command is wrong, and would be wrong again. */
  public static CommandException usage(String message) {
    return new CommandException(message, true);
  }

  /** Something that the command needs has failed, or the outcome is not yet known. */
  public static CommandException unavailable(String message) {
    return new CommandException(message, false);
  }

  public boolean isUsage() {
    return usage;
  }
}
