package dev.ferry.cli;

import dev.ferry.report.Code;
import dev.ferry.report.Report;

/** The exit statuses, which scripts rely on. */
final class ExitCodes {
  /** Accepted, duplicate or valid. */
  static final int OK = 0;

  static final int REJECTED = 1;

  /** A wrong command or feed file. */
  static final int USAGE = 2;

  /** Kafka or a database failed, or the outcome is not yet known. */
  static final int UNAVAILABLE = 3;

  private ExitCodes() {}

  static int of(Report report) {
    return switch (report.status()) {
      case ACCEPTED, DUPLICATE, VALID, RETRACTED -> OK;
      case REJECTED -> REJECTED;
      case OPEN, FAILED -> report.has(Code.LATE_EVENTS) ? REJECTED : UNAVAILABLE;
    };
  }
}
