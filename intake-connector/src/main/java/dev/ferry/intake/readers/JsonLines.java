package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.io.Reader;

/** Reads a record from each line. A broken line spoils only its own row. */
final class JsonLines {
  private static final int READ_SIZE = 32 << 10;

  /** Past this many, the file is something else, and each further line would cost an exception. */
  private static final int MAX_BROKEN_LINES = 10_000;

  private final Reader text;
  private final Reading reading;
  private final JsonRecords records;
  private char[] buffer = new char[2 * READ_SIZE];
  private int start;
  private int end;
  private int size;
  private int brokenLines;

  JsonLines(Reader text, Reading reading) {
    this.text = text;
    this.reading = reading;
    records = new JsonRecords(reading.out());
  }

  void read() throws IOException {
    long line = 1;
    boolean afterReturn = false;
    for (boolean more = true; more; start = ++end) {
      reading.moveTo(reading.rows() + 1, line);
      more = findLineEnd();
      if (!CellSink.isBlank(buffer, start, end - start)) {
        readRecord();
      }
      boolean secondHalfOfLineEnd = more && afterReturn && start == end && buffer[end] == '\n';
      line += secondHalfOfLineEnd ? 0 : 1;
      afterReturn = more && buffer[end] == '\r';
    }
  }

  private void readRecord() throws IOException {
    reading.beginRow();
    try (JsonParser parser = JsonRecords.FACTORY.createParser(buffer, start, end - start)) {
      parser.nextToken();
      records.writeCells(parser);
      if (parser.nextToken() != null) {
        reading.out().refuseRow("the line has more than one JSON value");
      }
    } catch (JsonProcessingException e) {
      if (++brokenLines > MAX_BROKEN_LINES) {
        throw ReadFault.malformed("gave up after " + MAX_BROKEN_LINES + " lines that are not JSON");
      }
      reading.out().refuseRow(JsonRecords.describe(e));
    }
    reading.endRow();
  }

  /** Moves {@code end} to the next line end; false if the text ends first. */
  private boolean findLineEnd() throws IOException {
    do {
      for (; end < size; end++) {
        if (buffer[end] == '\n' || buffer[end] == '\r') {
          return true;
        }
      }
    } while (fill());
    return false;
  }

  private boolean fill() throws IOException {
    size -= start;
    if (size > Limits.ROW_BYTES) {
      throw ReadFault.tooLarge("the line", Limits.ROW_BYTES);
    }
    char[] target = size + READ_SIZE > buffer.length ? new char[2 * buffer.length] : buffer;
    System.arraycopy(buffer, start, target, 0, size);
    buffer = target;
    start = 0;
    end = size;
    int read = text.read(buffer, size, READ_SIZE);
    size += Math.max(read, 0);
    return read >= 0;
  }
}
