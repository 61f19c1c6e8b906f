package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Constraints;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.ManifestPolicy;
import dev.ferry.feeds.pattern.TextMatcher;
import dev.ferry.feeds.pattern.TextPattern;
import dev.ferry.feeds.values.ValueException;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Code;
import dev.ferry.wire.CellKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands before the data rows, and takes the trailer record out of them. */
final class TrailerWatch implements CellSink {
  private static final int TOTAL_DIGITS = 38;

  private final ManifestPolicy.Trailer policy;
  private final CellSink data;
  private final Reading reading;
  private final TextMatcher matcher;
  private @Nullable TextRow trailer;

  TrailerWatch(ManifestPolicy.Trailer policy, CellSink data, Reading reading) {
    this.policy = policy;
    this.data = data;
    this.reading = reading;
    matcher = TextPattern.compile(policy.match()).matcher();
  }

  @Override
  public void cell(int column, CellKind kind, char[] text, int offset, int length) {
    if (column == 0) {
      byte[] first = new String(text, offset, length).strip().getBytes(UTF_8);
      trailer = first.length > 0 && matcher.matches(first, 0, first.length) ? new TextRow() : null;
    }
    (trailer != null ? trailer : data).cell(column, kind, text, offset, length);
  }

  /** If the row just read was the trailer, reads it and makes sure that nothing follows. */
  boolean endsData(RowSource rows) throws IOException {
    if (trailer == null) {
      return false;
    }
    long trailerRow = rows.row();
    reading.moveTo(rows.row(), rows.line());
    reading.declare(new Trailer(count(trailer), totals(trailer)));
    for (TextRow after = TextRow.read(rows); after != null; after = TextRow.read(rows)) {
      if (after.filled() > 0) {
        throw ReadFault.malformed("the row comes after the trailer in row " + trailerRow);
      }
    }
    return true;
  }

  /** Reports a file that has ended without its trailer. */
  static void reportMissing(ManifestPolicy.Trailer policy, Reading reading) {
    reading.moveTo(0, 0);
    reading.fault(
        Code.MISSING_ROWS,
        null,
        "expected a trailer record whose first cell matches \""
            + policy.match()
            + "\", but the file ends without one; it may be cut short");
  }

  private @Nullable Long count(TextRow trailer) {
    Integer column = policy.countColumn();
    if (column == null) {
      return null;
    }
    String count = trailer.text(column - 1);
    if (count.matches("0*[0-9]{1,18}")) {
      return Long.parseLong(count) - policy.countOffset();
    }
    reading.fault(Code.ROW_COUNT, null, "the trailer has no count of rows in column " + column);
    return null;
  }

  private Map<String, BigDecimal> totals(TextRow trailer) {
    Map<String, BigDecimal> totals = new LinkedHashMap<>();
    for (Field field : reading.table().fields()) {
      Integer column = policy.totals().get(field.name());
      if (column == null) {
        continue;
      }
      try {
        totals.put(field.name(), total(field, trailer, column - 1));
      } catch (ValueException e) {
        String message = "the trailer has no total in column " + column + ": " + e.getMessage();
        reading.fault(Code.CONTROL_TOTAL, field.name(), message);
      }
    }
    return totals;
  }

  /** A sum is spelled like the field's values, but has more digits. */
  private static BigDecimal total(Field field, TextRow trailer, int column) {
    int scale = field.type() == FieldType.NUMBER ? TOTAL_DIGITS / 2 : field.scale();
    Field sum =
        new Field(
            field.name(),
            FieldType.DECIMAL,
            TOTAL_DIGITS + scale,
            scale,
            List.of(),
            null,
            false,
            field.sensitive(),
            field.spelling(),
            Constraints.NONE);
    return (BigDecimal) Values.parse(sum, trailer.kind(column), trailer.text(column));
  }
}
