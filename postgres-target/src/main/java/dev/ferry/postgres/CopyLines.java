package dev.ferry.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.client.Row;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.ValueText;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import java.util.Arrays;
import java.util.List;

/** Turns one run's rows into lines of {@code COPY}'s text format, straight from their Avro. */
final class CopyLines {
  private static final int ABSENT = -1;
  private static final byte[] NULL = {'\\', 'N'};

  /** For each byte that has a meaning to {@code COPY}, the letter that follows its backslash. */
  private static final byte[] ESCAPES = new byte[256];

  static {
    ESCAPES['\\'] = '\\';
    ESCAPES['\t'] = 't';
    ESCAPES['\n'] = 'n';
    ESCAPES['\r'] = 'r';
  }

  private final Report run;
  private final RowView view;
  private final Columns.Slot[] slots;
  private final int[] fieldOfSlot;
  private final List<byte[]> originOfPart;

  /** {@code written} are the fields of the run's own version, which may lack some newer ones. */
  CopyLines(Columns columns, Report run, List<Field> written) {
    this.run = run;
    view = new RowView(written);
    slots =
        columns
            .slots()
            .subList(0, columns.slots().size() - Tables.ORIGIN.size())
            .toArray(Columns.Slot[]::new);
    List<String> names = written.stream().map(Field::name).toList();
    fieldOfSlot =
        Arrays.stream(slots).mapToInt(slot -> names.indexOf(slot.field().name())).toArray();
    if (Arrays.stream(fieldOfSlot).filter(field -> field != ABSENT).count() < written.size()) {
      throw new IllegalStateException("the feed gained a field while it was being loaded");
    }
    originOfPart = run.parts().stream().map(part -> cells(run.run(), part.name())).toList();
  }

  /** Appends the row's cells in the order of the columns, with no line end. */
  void append(Row row, ByteWriter out) {
    view.wrap(row.bytes(), WireFormat.PREFIX_BYTES);
    for (int slot = 0; slot < slots.length; slot++) {
      int field = fieldOfSlot[slot];
      if (field == ABSENT || view.isNull(field)) {
        out.writeRaw(NULL);
      } else {
        appendValue(row, slots[slot], field, out);
      }
      out.writeByte('\t');
    }
    Row.Source source = row.source();
    out.writeRaw(originOfPart.get(source.part()));
    ValueText.append(source.row(), out);
  }

  private void appendValue(Row row, Columns.Slot slot, int field, ByteWriter out) {
    int start = out.size();
    ValueText.append(view, field, out);
    if (!slot.fit().equals(Fit.ALWAYS) && !slot.fit().keeps(out.array(), start, out.size())) {
      throw new Refusal(
          "column %s is %s, which would round or cut %s"
              .formatted(
                  slot.column().name(),
                  slot.column().declared(),
                  slot.field().sensitive()
                      ? "the value"
                      : '"' + Diagnostic.cut(view.text(field), Diagnostic.MAX_VALUE_LENGTH) + '"'),
          new Refusal.Place(run, row.source(), slot.field().name()));
    }
    if (slot.field().type() == FieldType.STRING) {
      escapeFrom(start, out);
    }
  }

  private static byte[] cells(String... texts) {
    ByteWriter out = new ByteWriter(64);
    for (String text : texts) {
      int start = out.size();
      out.writeRaw(text.getBytes(UTF_8));
      escapeFrom(start, out);
      out.writeByte('\t');
    }
    return out.toArray();
  }

  private static void escapeFrom(int start, ByteWriter out) {
    byte[] text = out.array();
    int end = out.size();
    int first = start;
    while (first < end && ESCAPES[text[first] & 0xFF] == 0) {
      first++;
    }
    if (first == end) {
      return;
    }
    out.resize(first);
    for (byte next : Arrays.copyOfRange(text, first, end)) {
      byte letter = ESCAPES[next & 0xFF];
      if (letter != 0) {
        out.writeByte('\\');
      }
      out.writeByte(letter != 0 ? letter : next);
    }
  }
}
