package dev.ferry.validator.rules;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Constraints;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.pattern.TextMatcher;
import dev.ferry.feeds.pattern.TextPattern;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns a field's constraints into tests that work on a row's bytes and allocate nothing. */
final class FieldConstraints {
  private static final int SHOWN_LENGTH = 200;
  private static final int MAX_CHARACTER_BYTES = 4;

  private final Field field;
  private final int index;

  private FieldConstraints(Field field, int index) {
    this.field = field;
    this.index = index;
  }

  /** Those of all fields, in the order of the fields. */
  static List<Constraint> of(List<Field> fields) {
    List<Constraint> all = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      new FieldConstraints(fields.get(i), i).addTo(all);
    }
    return all;
  }

  private void addTo(List<Constraint> all) {
    Constraints given = field.constraints();
    Optional.ofNullable(given.minimum())
        .map(bound -> bound(Code.MINIMUM, bound))
        .ifPresent(all::add);
    Optional.ofNullable(given.maximum())
        .map(bound -> bound(Code.MAXIMUM, bound))
        .ifPresent(all::add);
    Optional.ofNullable(given.minLength()).map(this::minLength).ifPresent(all::add);
    Optional.ofNullable(given.maxLength()).map(this::maxLength).ifPresent(all::add);
    Optional.ofNullable(given.pattern()).map(this::pattern).ifPresent(all::add);
    if (!given.allowed().isEmpty()) {
      all.add(oneOf(given.allowed()));
    }
  }

  private Constraint bound(Code code, String text) {
    RowView bound = rowOf(text);
    int at = index;
    int wrongSide = code == Code.MINIMUM ? -1 : 1;
    Predicate<RowView> holds =
        switch (field.type()) {
          case NUMBER -> {
            double limit = bound.doubleAt(0);
            yield code == Code.MINIMUM
                ? row -> row.doubleAt(at) >= limit
                : row -> row.doubleAt(at) <= limit;
          }
          case DECIMAL -> row -> compareDecimal(row, bound) != wrongSide;
          default -> {
            long limit = bound.longAt(0);
            yield code == Code.MINIMUM
                ? row -> row.longAt(at) >= limit
                : row -> row.longAt(at) <= limit;
          }
        };
    return new Constraint(
        index, code, holds, (code == Code.MINIMUM ? "at least " : "at most ") + bound.text(0));
  }

  private int compareDecimal(RowView row, RowView bound) {
    return row.length(index) <= Long.BYTES && bound.length(0) <= Long.BYTES
        ? Long.compare(row.longAt(index), bound.longAt(0))
        : unscaled(row, index).compareTo(unscaled(bound, 0));
  }

  private static BigInteger unscaled(RowView row, int field) {
    return new BigInteger(row.bytes(), row.offset(field), row.length(field));
  }

  private Constraint minLength(int least) {
    return new Constraint(
        index,
        Code.MIN_LENGTH,
        row -> row.length(index) / MAX_CHARACTER_BYTES >= least || characters(row) >= least,
        "a length of at least " + least);
  }

  private Constraint maxLength(int most) {
    return new Constraint(
        index,
        Code.MAX_LENGTH,
        row -> row.length(index) <= most || characters(row) <= most,
        "a length of at most " + most);
  }

  /** Code points: each has exactly one byte that does not continue another. */
  private int characters(RowView row) {
    byte[] bytes = row.bytes();
    int end = row.offset(index) + row.length(index);
    int count = 0;
    for (int i = row.offset(index); i < end; i++) {
      count += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  private Constraint pattern(String pattern) {
    TextMatcher matcher = TextPattern.compile(pattern).matcher();
    return new Constraint(
        index,
        Code.PATTERN,
        row -> matcher.matches(row.bytes(), row.offset(index), row.length(index)),
        "a match for " + Diagnostic.cut(pattern, SHOWN_LENGTH));
  }

  private Constraint oneOf(List<String> allowed) {
    ByteSet values = new ByteSet(allowed.stream().map(this::bytesOf).toList());
    // Such a list is itself made of sensitive values.
    String listed =
        field.sensitive()
            ? "the allowed values"
            : "[" + Diagnostic.cut(String.join(", ", allowed), SHOWN_LENGTH) + "]";
    return new Constraint(
        index,
        Code.ENUM,
        row -> values.contains(row.bytes(), row.offset(index), row.length(index)),
        "one of " + listed);
  }

  private byte[] bytesOf(String text) {
    RowView row = rowOf(text);
    return Arrays.copyOfRange(row.bytes(), row.offset(0), row.offset(0) + row.length(0));
  }

  /** A row that holds just this value of the field. */
  private RowView rowOf(String text) {
    ByteWriter avro = new ByteWriter(Long.BYTES);
    Values.write(field, Values.parse(field, text), avro);
    RowView row = new RowView(List.of(field));
    row.wrap(avro.array(), 0);
    return row;
  }
}
