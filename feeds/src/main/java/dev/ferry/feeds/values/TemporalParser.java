package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.wire.CellKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a date, a time or a datetime, and refuses what the type could hold only in part. */
final class TemporalParser implements ValueParser {
  private static final int MAX_LENGTH = 200;

  private final FieldType type;
  private final ZoneId zone;
  private final ZoneRules rules;
  private final @Nullable ZoneOffset fixedOffset;
  private final @Nullable Strftime format;
  private final MomentScanner in = new MomentScanner();
  private final Moment moment = in.moment;

  private final Mismatch unreadable;
  private final Mismatch ambiguous;
  private final Mismatch noSuchDay;
  private final Mismatch noSuchTime;
  private final Mismatch tooFine;
  private final Mismatch surplus;
  private final Mismatch skipped;
  private final Mismatch repeated;

  TemporalParser(Field field) {
    type = field.type();
    zone = field.spelling().zone();
    rules = zone.getRules();
    fixedOffset = rules.isFixedOffset() ? rules.getOffset(Instant.EPOCH) : null;
    String pattern = field.spelling().format();
    format = pattern == null ? null : new Strftime(pattern, type);

    Mismatch plain = new Mismatch("a " + type);
    unreadable =
        pattern == null
            ? new Mismatch("a " + type + " such as " + example(), "set format for other spellings")
            : new Mismatch("a " + type + " in the format \"" + pattern + '"');
    String clock = type == FieldType.DATETIME ? " %H:%M:%S" : "";
    ambiguous =
        plain.because(
            "the order of day, month and year is never guessed; set format, such as \"%d/%m/%Y"
                + (clock + "\" or \"%m/%d/%Y" + clock + '"'));
    noSuchDay = plain.because("there is no such day");
    noSuchTime = plain.because("there is no such time of day");
    tooFine =
        plain.because(
            "it is finer than a microsecond; to drop the further digits, set a format with %N"
                + " for the fraction");
    surplus =
        plain.because(
            type == FieldType.DATE
                ? "it has a time of day; use the type datetime"
                : "it has a date or an offset; use the type datetime");
    skipped = plain.because("the clocks in " + zone + " skip that time; check zone");
    repeated =
        plain.because(
            "the clocks in "
                + zone
                + " show that time twice; send it with its offset, or set zone"
                + " to a fixed offset");
  }

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    if (to - from > MAX_LENGTH) {
      return unreadable;
    }
    in.reset(text, from, to);
    boolean iso = kind == CellKind.TEMPORAL;
    Strftime declared = iso ? null : format;
    if (!(declared == null ? UsualMoments.scan(in, iso) : declared.scan(in))) {
      in.reset(text, from, to);
      boolean needsFormat = format == null && type != FieldType.TIME;
      return needsFormat && UsualMoments.isAmbiguous(in) ? ambiguous : unreadable;
    }
    if (!(type == FieldType.TIME ? moment.hasTime() : moment.hasDate())) {
      return unreadable;
    }
    if (moment.hasDate() && !moment.dateExists()) {
      return noSuchDay;
    }
    if (!moment.timeExists()) {
      return noSuchTime;
    }
    if (moment.finerThanMicros) {
      return tooFine;
    }
    if (type == FieldType.DATETIME) {
      return writeInstant(out);
    }
    // A format that names further parts asks for them to be dropped.
    if (declared == null && hasSurplus()) {
      return surplus;
    }
    out.writeLong(type == FieldType.DATE ? moment.epochDay() : moment.microOfDay());
    return null;
  }

  private boolean hasSurplus() {
    return type == FieldType.DATE
        ? moment.microOfDay() != 0
        : moment.hasDate() || (moment.hasOffset() && moment.offsetSeconds != 0);
  }

  private @Nullable Mismatch writeInstant(ByteWriter out) {
    long second = moment.epochDay() * Moment.SECONDS_PER_DAY + moment.secondOfDay();
    if (moment.hasOffset()) {
      second -= moment.offsetSeconds;
    } else if (fixedOffset != null) {
      second -= fixedOffset.getTotalSeconds();
    } else if (!moment.hasTime()) {
      second = LocalDate.ofEpochDay(moment.epochDay()).atStartOfDay(zone).toEpochSecond();
    } else {
      List<ZoneOffset> offsets =
          rules.getValidOffsets(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
      if (offsets.size() != 1) {
        return offsets.isEmpty() ? skipped : repeated;
      }
      second -= offsets.getFirst().getTotalSeconds();
    }
    out.writeLong(second * Moment.MICROS_PER_SECOND + moment.micros);
    return null;
  }

  private String example() {
    return type == FieldType.DATE
        ? "2026-02-11"
        : type == FieldType.TIME ? "09:30:00" : "2026-02-11T09:30:00Z";
  }
}
