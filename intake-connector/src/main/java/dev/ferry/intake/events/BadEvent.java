package dev.ferry.intake.events;

import dev.ferry.report.Code;

/** Why an event cannot be used. The message never quotes the event's rows. */
final class BadEvent extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Code code;

  BadEvent(String message) {
    this(Code.BAD_EVENT, message);
  }

  BadEvent(Code code, String message) {
    // No stack trace: a flood of bad events must cost little.
    super(message, null, false, false);
    this.code = code;
  }

  Code code() {
    return code;
  }
}
