package dev.ferry.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Packs one part's rows into {@link RawChunk}s. A null value is simply not written. A cell or row
 * over its {@link Limits limit} turns the row into one {@link CellKind#MALFORMED} cell.
 */
public final class RawChunker {
  private static final int ONE_BYTE_LENGTH = 0x7F;

  private final Envelope envelope;
  private final String table;
  private final String part;
  private final Consumer<? super RawChunk> out;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final ByteWriter rows = new ByteWriter(1024);
  private List<String> labels = List.of();
  private int count;
  private int rowStart;
  private int cellsStart;
  private @Nullable String refusal;

  public RawChunker(Envelope envelope, String table, String part, Consumer<? super RawChunk> out) {
    this.envelope = envelope;
    this.table = table;
    this.part = part;
    this.out = out;
  }

  /** The index of the column with this label, which stays the same for the whole part. */
  public int column(String label) {
    Integer known = columns.get(label);
    if (known != null) {
      return known;
    }
    if (columns.size() == Limits.COLUMNS) {
      refuseRow("the records have more than " + Limits.COLUMNS + " different keys");
      return 0;
    }
    if (label.length() > Limits.NAME_LENGTH) {
      refuseRow("a key is longer than " + Limits.NAME_LENGTH + " characters");
      return 0;
    }
    columns.put(label, columns.size());
    return columns.size() - 1;
  }

  /** The labels so far, by index. */
  public List<String> columns() {
    if (labels.size() < columns.size()) {
      labels = List.copyOf(columns.keySet());
    }
    return labels;
  }

  /**
   * Starts a row.
   *
   * @param position counts the part's data rows from 1, and must ascend
   * @param row the number that diagnostics show
   * @param line the physical line, or 0
   */
  public void beginRow(long position, long row, long line) {
    rowStart = rows.size();
    refusal = null;
    RowPlace.write(rows, position, row, line);
    cellsStart = rows.size();
  }

  /** Adds a cell that is already valid UTF-8. */
  public void cell(int column, CellKind kind, byte[] utf8, int offset, int length) {
    if (length > Limits.CELL_BYTES) {
      refuseRow("a cell is larger than the limit of " + (Limits.CELL_BYTES >> 20) + " MiB");
    } else if (rows.size() - cellsStart + length > Limits.ROW_BYTES) {
      refuseRow("the row is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MiB");
    } else {
      writeCell(column, kind, utf8, offset, length);
    }
  }

  public void cell(int column, CellKind kind, char[] text, int offset, int length) {
    if (length > ONE_BYTE_LENGTH || !writeShortAscii(column, kind, text, offset, length)) {
      cell(column, kind, new String(text, offset, length));
    }
  }

  public void cell(int column, CellKind kind, String text) {
    if (hasLoneSurrogate(text)) {
      cell(column, CellKind.ERROR, "expected text, received half of a UTF-16 surrogate pair");
    } else {
      byte[] utf8 = text.getBytes(UTF_8);
      cell(column, kind, utf8, 0, utf8.length);
    }
  }

  /** Gives the current row one {@code malformed} fault in place of its cells. */
  public void refuseRow(String message) {
    if (refusal == null) {
      refusal = message;
    }
  }

  /** Forgets the current row, as if it had never begun. */
  public void discardRow() {
    rows.resize(rowStart);
  }

  public void endRow() {
    if (refusal != null) {
      byte[] message = refusal.getBytes(UTF_8);
      rows.resize(cellsStart);
      writeCell(0, CellKind.MALFORMED, message, 0, message.length);
    }
    rows.writeByte(0);
    count++;
    if (rows.size() >= Limits.CHUNK_BYTES) {
      flush();
    }
    rowStart = rows.size();
  }

  /** Sends the rows that have ended. Call it after the last one. */
  public void flush() {
    if (count > 0) {
      out.accept(new RawChunk(envelope, table, part, columns(), Rows.copyOf(rows, count)));
    }
    rows.clear();
    rowStart = 0;
    count = 0;
  }

  private void writeCell(int column, CellKind kind, byte[] utf8, int offset, int length) {
    writeTag(column, kind);
    rows.writeUnsigned(length);
    rows.writeRaw(utf8, offset, length);
  }

  private void writeTag(int column, CellKind kind) {
    // Text in the first 127 columns, which is nearly every cell, takes one byte.
    if (kind != CellKind.TEXT) {
      rows.writeUnsigned(RawRows.KIND_FOLLOWS);
      rows.writeByte(kind.ordinal());
    }
    rows.writeUnsigned(column + RawRows.FIRST_COLUMN);
  }

  private boolean writeShortAscii(int column, CellKind kind, char[] text, int offset, int length) {
    int start = rows.size();
    writeTag(column, kind);
    byte[] bytes = rows.reserve(1 + length);
    int at = rows.size();
    bytes[at++] = (byte) length;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = text[offset + i];
      seen |= c;
      bytes[at + i] = (byte) c;
    }
    boolean ascii = seen < 0x80;
    rows.resize(ascii ? at + length : start);
    return ascii;
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          return true;
        }
        i++;
      }
    }
    return false;
  }
}
