package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.TestFields.field;
import static dev.ferry.feeds.values.TestFields.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The parsers beside the JDK's. */
class ParsersTest {
  private static final Field INTEGER = field("type: integer, decimalChar: '.'");
  private static final Field NUMBER = field("type: number");
  private static final Field DECIMAL = field("type: decimal, precision: 24, scale: 5");
  private static final Field GERMAN =
      field("type: decimal, precision: 24, scale: 2, decimalChar: ',', groupChar: '.'");
  private static final Field DATE = field("type: date");
  private static final Field DATETIME = field("type: datetime");
  private static final List<Field> ALL =
      Stream.of(
              "type: integer",
              "type: integer, groupChar: ' ', decimalChar: ','",
              "type: number",
              "type: decimal, precision: 20, scale: 3",
              "type: year",
              "type: boolean",
              "type: uuid",
              "type: string",
              "type: date",
              "type: time",
              "type: datetime, zone: Europe/Berlin",
              "type: date, format: '%Y%j'",
              "type: datetime, format: '%s'",
              "type: datetime, format: '%d %b %y %I:%M:%S.%f %p %z'")
          .map(TestFields::field)
          .toList();
  private static final List<String> SAMPLES =
      List.of(
          "-1 234,5e+3",
          "9223372036854775807",
          "0.001",
          "2026",
          "2026366",
          "2026-10-25T02:30:00.123456+01:00",
          "11 Feb 26 09:30:00.5 pm Z",
          "Feb 11, 2026 9:30",
          "31.12.9999",
          "23:59:59",
          "{123e4567-e89b-12d3-a456-426614174000}");
  private static final int[] NOISE =
      "0019-+.,:/ eETZ\u00a0\u2212\u0301é😀\0".codePoints().toArray();

  @Property(tries = 3000, seed = "1")
  void numbersAreThoseOfBigDecimal(@ForAll long seed) {
    String text = numeral(new Random(seed));
    BigDecimal exact = new BigDecimal(text);
    BigDecimal digits = exact.stripTrailingZeros();

    assertThat(Double.parseDouble(read(NUMBER, text))).isEqualTo(Double.parseDouble(text) + 0.0);
    if (digits.scale() <= 0 && exact.toBigInteger().bitLength() < 64) {
      assertThat(read(INTEGER, text)).isEqualTo(exact.toBigInteger().toString());
    } else {
      assertThat(read(INTEGER, text)).startsWith("!");
    }
    if (digits.scale() <= 5 && exact.setScale(5).precision() <= 24) {
      assertThat(read(DECIMAL, text)).isEqualTo(exact.setScale(5).toPlainString());
    } else {
      assertThat(read(DECIMAL, text)).startsWith("!");
    }
  }

  @Property(tries = 500, seed = "2")
  void groupedNumbersAreThoseOfTheJdksFormatter(@ForAll long cents) {
    BigDecimal amount = BigDecimal.valueOf(cents, 2);
    assertThat(read(GERMAN, String.format(Locale.GERMANY, "%,.2f", amount)))
        .isEqualTo(amount.toPlainString());
  }

  @Property(tries = 500, seed = "3")
  void decimalsHaveOneEncoding(@ForAll long unscaled) {
    ByteWriter small = new ByteWriter(1);
    ByteWriter big = new ByteWriter(1);
    DecimalParser.writeUnscaled(unscaled, small);
    DecimalParser.writeUnscaled(BigInteger.valueOf(unscaled), big);
    assertThat(small.toArray()).isEqualTo(big.toArray());
  }

  @Property(tries = 1000, seed = "4")
  void datesAndInstantsAreThoseOfJavaTime(@ForAll long seed) {
    Random random = new Random(seed);
    LocalDate date = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
    for (String pattern : List.of("uuuu-MM-dd", "uuuu/M/d", "d.M.uuuu", "d MMMM uuuu")) {
      String text = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(date);
      assertThat(read(DATE, text)).isEqualTo(date.toString());
    }
    var moment =
        date.atStartOfDay()
            .plus(random.nextLong(86_400_000_000L), ChronoUnit.MICROS)
            .atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-56, 57)));
    assertThat(read(DATETIME, moment.toString())).isEqualTo(moment.toInstant().toString());
  }

  @Property(tries = 2000, seed = "5")
  void damagedTextIsRefusedOrGivesAValueThatCanBeWrittenAgain(@ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> text =
        new ArrayList<>(SAMPLES.get(random.nextInt(SAMPLES.size())).codePoints().boxed().toList());
    for (int edits = random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.size());
      switch (random.nextInt(4)) {
        case 0 -> text.remove(/* index */ at);
        case 1 -> text.subList(at, text.size()).clear();
        case 2 -> text.set(at, NOISE[random.nextInt(NOISE.length)]);
        default -> text.add(at, NOISE[random.nextInt(NOISE.length)]);
      }
    }
    String damaged = text.stream().map(Character::toString).collect(Collectors.joining());
    for (Field field : ALL) {
      String result = read(field, damaged);
      // Canonical text has no spelling for the years before 1000 or after 9999.
      if (!result.startsWith("!")
          && field.type() != FieldType.YEAR
          && !result.startsWith("+1000")) {
        assertThat(Values.text(Values.parse(field, result))).isEqualTo(result);
      }
    }
  }

  private static String numeral(Random random) {
    StringBuilder text = new StringBuilder(List.of("", "-", "+").get(random.nextInt(3)));
    appendDigits(text, 1 + random.nextInt(21), random);
    if (random.nextBoolean()) {
      appendDigits(text.append('.'), random.nextInt(21), random);
    }
    return random.nextInt(3) == 0 ? text + "e" + random.nextInt(-25, 25) : text.toString();
  }

  private static void appendDigits(StringBuilder text, int count, Random random) {
    int zeroPercent = random.nextInt(101);
    for (int i = 0; i < count; i++) {
      text.append(random.nextInt(100) < zeroPercent ? 0 : random.nextInt(10));
    }
  }
}
