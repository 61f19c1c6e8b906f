package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import org.jspecify.annotations.Nullable;

/**
 * A fault that travels with its row.
 *
 * @param field the index of the field whose value is unusable, or a constant below
 * @param label the column at fault, where it is no field of the feed
 * @param message null where so many like it came earlier that a report can only count this one
 */
public record RowFault(
    Step stage,
    Code code,
    int field,
    @Nullable String label,
    @Nullable String value,
    @Nullable String message) {

  /** The fault spoils no field. */
  public static final int NO_FIELD = -1;

  /** No field of the row can be used. */
  public static final int EVERY_FIELD = -2;

  private static final Step[] STEPS = Step.values();

  void write(ByteWriter out) {
    out.writeByte(stage.ordinal());
    out.writeString(code.toString());
    out.writeLong(field);
    writeOptional(out, label);
    writeOptional(out, value == null ? null : Diagnostic.cut(value, Diagnostic.MAX_VALUE_LENGTH));
    writeOptional(out, message);
  }

  static RowFault read(ByteReader in) {
    return new RowFault(
        STEPS[in.readByte()],
        Code.of(in.readString()),
        in.readInt(),
        readOptional(in),
        readOptional(in),
        readOptional(in));
  }

  private static void writeOptional(ByteWriter out, @Nullable String text) {
    out.writeByte(text == null ? 0 : 1);
    if (text != null) {
      out.writeString(text);
    }
  }

  private static @Nullable String readOptional(ByteReader in) {
    return in.readByte() == 0 ? null : in.readString();
  }
}
