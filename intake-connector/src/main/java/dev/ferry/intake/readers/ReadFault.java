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
    return switch (failure) {
      case ReadFault fault -> fault;
      case JsonProcessingException json -> malformed(JsonRecords.describe(json));
      case WorkbookException _ -> malformed(String.valueOf(failure.getMessage()));
      case EOFException _ -> malformed("the file is cut short: its compressed data ends too early");
      case ZipException _ -> malformed("the file is damaged or cut short: " + failure.getMessage());
      case AccessDeniedException _ -> malformed("the file cannot be read: permission denied");
      case NoSuchFileException _ -> malformed("the file cannot be read: it does not exist");
      default -> malformed("the file cannot be read: " + failure.getMessage());
    };
  }

  Code code() {
    return code;
  }

  String explanation() {
    return String.valueOf(getMessage());
  }
}
