package dev.ferry.cli;

import dev.ferry.report.Code;
import dev.ferry.report.Report;

/** The exit statuses of the contract. */
public final class ExitCodes {
  /** Accepted, duplicate or valid. */
  public static final int OK = 0;

  public static final int REJECTED = 1;

  /** A wrong command or feed file. */
  public static final int USAGE = 2;

  /** Kafka or a database failed, or the outcome is not yet known. */
  public static final int UNAVAILABLE = 3;

  private ExitCodes() {}

  static int of(Report report) {
    return switch (report.status()) {
      case ACCEPTED, DUPLICATE, VALID, RETRACTED -> OK;
      case REJECTED -> REJECTED;
      case OPEN, FAILED -> report.has(Code.LATE_EVENTS) ? REJECTED : UNAVAILABLE;
    };
  }
}
