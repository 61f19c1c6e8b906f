package dev.ferry.feeds.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
  private static final List<Field> FIELDS =
      FeedLoader.parse(
              """
              name: f
              fields:
                - {name: quantity, type: integer, default: 3}
                - {name: Unit Price, type: decimal, scale: 2, default: 1.10}
                - {name: total, type: decimal, scale: 4, default: 3.3}
                - {name: weight, type: number, default: 0.1}
                - {name: type, default: ab-12}
                - {name: package, type: boolean, default: true}
                - {name: day, type: date, default: 2026-02-11}
                - {name: at, type: datetime, default: 2026-02-11T09:30:00Z}
                - {name: opens, type: time, default: "09:30"}
                - {name: iban, sensitive: true, default: DE89}
                - {name: city, default: Orléans}
                - {name: rebate, type: decimal, scale: 2}
                - {name: count, type: integer}
                - {name: note}
                - {name: gift, type: boolean}
                - {name: due, type: date}
              """,
              "feed.yaml")
          .table("")
          .fields();

  /** On the row that holds each field's default. */
  private static Outcome evaluate(String source, FieldType type) {
    ByteWriter avro = new ByteWriter(64);
    for (Field field : FIELDS) {
      String text = field.spelling().defaultValue();
      Values.write(field, text == null ? null : Values.parse(field, text), avro);
    }
    RowView row = new RowView(FIELDS);
    row.wrap(avro.array(), 0);
    return Expression.compile(source, FIELDS, type).evaluate(row);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "quantity * Unit_Price == total",
        "Unit_Price == 1.1 && Unit_Price != 1 && 1.1 == Unit_Price",
        "Unit_Price + 2.2 == total && total - 0.3 == 3",
        "quantity * 1.1 == total && quantity * weight == 0.3",
        "total > 3 && 3.31 > total && total >= total && !(total < Unit_Price) && -total < 0",
        "weight < 1 && quantity > 2.5 && quantity == 3.0",
        "total / 3 == 1.1 && round(total / 7, 2) == 0.47 && round(0.125, 2) == 0.13",
        "abs(Unit_Price - total) == 2.2 && total % 1 == 0.3",
        "decimal('12345678901234567890.01') > decimal('12345678901234567890')",
        "int(total) == 3 && double(total) == 3.3 && string(Unit_Price) == '1.10'",
        "Unit_Price in [1.1, 2] && quantity in [1, 3] && !(type in ['a']) && type in {'ab-12': 1}",
        "rebate == null && count == null && note == null && gift == null && due == null",
        "total != null && type != null && note != 'x' && gift != true && !(note in ['x'])",
        "rebate == null || rebate > 0",
        "rebate > 0 || rebate == null",
        "total - (rebate == null ? 0 : rebate) == total",
        "(rebate == null ? 1 : quantity > 5 ? 2 : rebate) / 2 == 0.5",
        "(package ? 1 : 2.5) / 2 == 0.5 && (package ? 1 : 2) / 2 == 0",
        "(package ? 0.5 : quantity) == 0.5 && (package ? quantity : 0.5) / 2 == 1.5",
        "(package ? null : quantity) == null",
        "day == date('2026-02-11') && day < at && date(at) == day && day.getFullYear() == 2026",
        "at - day == opens && time(at) == time('09:30') && day + duration('24h') > at",
        "at == timestamp('2026-02-11T10:30:00+01:00') && at.getHours('Europe/Berlin') == 10",
        "type.matches('[0-9]+') && !type.matches('^[0-9]+') && matches(type, '^ab-\\\\d\\\\d$')",
        "city == 'Orle\u0301ans' && city.matches('e\u0301')",
        "size(type) == 5 && type.startsWith('ab') && type.upperAscii().replace('-', '') == 'AB12'",
        "type.split('-').all(part, size(part) == 2) && [total, Unit_Price].exists(x, x > 3)"
      })
  void holds(String source) {
    assertThat(evaluate(source, FieldType.BOOLEAN)).isEqualTo(new Outcome.Value(true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rebate > 0",
        "count + 1 > 0",
        "size(note) > 0",
        "note.matches('a')",
        "gift",
        "!gift",
        "gift && package",
        "gift || !package",
        "gift ? true : false",
        "due >= day",
        "note + 'a' == 'a'",
        "string(count) == ''",
        "note.trim() == ''",
        "due.getFullYear() > 0",
        "round(rebate, 1) > 0"
      })
  void givesNullWhereItNeedsAMissingValue(String source) {
    assertThat(evaluate(source, FieldType.BOOLEAN)).isEqualTo(new Outcome.Null());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          note == null && total / 0 > 1;               zero
          note == null && quantity / 0 > 1;            zero
          quantity * 9223372036854775807 > 1;          overflow
          int(type) > 0;                               ab-12
          {'a': 1}[type] > 0;                          no such key: ab-12
          weight / 0.0 > total;                        gave Infinity
          int(iban) > 0;                               the cause is withheld
          decimal('1e999') * decimal('1e999') > 0;     more than 1000 digits
          """)
  void failsWithAReason(String source, String reason) {
    assertThat(evaluate(source, FieldType.BOOLEAN))
        .isInstanceOfSatisfying(
            Outcome.Failure.class,
            failure -> assertThat(failure.reason()).contains(reason).doesNotContain("DE89"));
  }

  @Test
  void givesValuesOfTheAskedType() {
    assertThat(evaluate("day + duration('48h')", FieldType.DATE))
        .isEqualTo(new Outcome.Value(LocalDate.of(2026, 2, 13)));
    assertThat(evaluate("opens + duration('1h')", FieldType.TIME))
        .isEqualTo(new Outcome.Value(LocalTime.of(10, 30)));
    assertThat(evaluate("quantity * Unit_Price", FieldType.DECIMAL))
        .isEqualTo(new Outcome.Value(new BigDecimal("3.30")));
  }

  @Test
  void boundsItsCost() {
    String ten = "[0,1,2,3,4,5,6,7,8,9].all(i, ";

    assertThat(evaluate(ten.repeat(9) + "true" + ")".repeat(9), FieldType.BOOLEAN))
        .isInstanceOf(Outcome.Failure.class);
    assertThat(evaluate("type" + ".replace('a', 'aaaaaaaaaa')".repeat(12), FieldType.STRING))
        .isInstanceOf(Outcome.Failure.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          quantty > 1                  | there is no field "quantty"; did you mean "quantity"?
          quantity >                   | at character 11
          quantity + 1                 | expected a result of type boolean, but this gives int
          quantity == '3'              | int and string are never equal
          type in [1, 2]               | string and int are never equal
          'a' in type                  | for text, use contains()
          day > '2026-01-01'           | '>' applied to '(timestamp, string)' at character 5; write a date as date(
          day < now()                  | a rule cannot read the clock
          has(note)                    | write x != null
          day > date('2026-02-30')     | '2026-02-30' is not a date
          at > timestamp('2026-02-11') | '2026-02-11' is not a timestamp
          type.matches('(')            | Unclosed group
          type.matches(note)           | takes a pattern in quotes
          [1].all(day, day > 0)        | the variable day hides a field
          """)
  void refusesAMistake(String source, String message) {
    assertThatThrownBy(() -> Expression.compile(source, FIELDS, FieldType.BOOLEAN))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
