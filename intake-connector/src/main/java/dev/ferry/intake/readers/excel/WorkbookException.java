package dev.ferry.intake.readers.excel;

import java.io.IOException;

/** A workbook cannot be read. The message is for users, and quotes no cell. */
public final class WorkbookException extends IOException {
  private static final long serialVersionUID = 1;

  WorkbookException(String message) {
    super(message);
  }

  static WorkbookException damaged(String how) {
    return new WorkbookException("the workbook is damaged: " + how);
  }
}
