package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ferry.intake.readers.excel.WorkbookException;
import dev.ferry.report.Code;
import dev.ferry.wire.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** A fault that ends the reading of a file. The message is for users, and quotes no cell. */
final class ReadFault extends IOException {
  private static final long serialVersionUID = 1;

  private final Code code;

  ReadFault(Code code, String message) {
    super(message);
    this.code = code;
  }

  static ReadFault malformed(String message) {
    return new ReadFault(Code.MALFORMED, message);
  }

  static ReadFault tooLarge(String what, int limitBytes) {
    return malformed(what + " is larger than the limit of " + (limitBytes >> 20) + " MiB");
  }

  static ReadFault tooManyColumns() {
    return malformed("the row has more than the limit of " + Limits.COLUMNS + " columns");
  }

  /** Puts any failure to read in words for users. */
  static ReadFault of(IOException failure) {
    if (failure instanceof ReadFault fault) {
      return fault;
    } else if (failure instanceof JsonProcessingException json) {
      return malformed(JsonRecords.describe(json));
    } else if (failure instanceof WorkbookException) {
      return malformed(String.valueOf(failure.getMessage()));
    } else if (failure instanceof EOFException) {
      return malformed("the file is cut short: its compressed data ends too early");
    } else if (failure instanceof ZipException) {
      return malformed("the file is damaged or cut short: " + failure.getMessage());
    } else if (failure instanceof AccessDeniedException) {
      return malformed("the file cannot be read: permission denied");
    } else if (failure instanceof NoSuchFileException) {
      return malformed("the file cannot be read: it does not exist");
    }
    return malformed("the file cannot be read: " + failure.getMessage());
  }

  Code code() {
    return code;
  }

  String explanation() {
    return String.valueOf(getMessage());
  }
}
