package dev.ferry.validator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The sum of each numeric field of a part; a manifest that comes last may ask for any of them. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Sums {
  // What adding doubles may lose, as a share of their magnitudes.
  private static final double FLOAT_TOLERANCE = 1e-14;
  private static final int LONG_DIGITS = 18;

  private final Map<Integer, Sum> byField = new TreeMap<>();

  /** A sum, and how far a declared total may be from it. */
  record Total(BigDecimal value, double tolerance) {
    static final Total ZERO = new Total(BigDecimal.ZERO, 0);

    Total plus(Total other) {
      return new Total(value.add(other.value), tolerance + other.tolerance);
    }

    /** Without the digits that are only floating-point noise. */
    BigDecimal rounded() {
      return tolerance == 0 ? value : value.round(new MathContext(15)).stripTrailingZeros();
    }

    boolean matches(BigDecimal declared) {
      return value.subtract(declared).abs().compareTo(BigDecimal.valueOf(tolerance)) <= 0;
    }
  }

  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  private static final class Sum {
    long unscaled;
    BigDecimal overflow = BigDecimal.ZERO;
    double floating;
    double lost;
    double magnitude;

    void add(long value, int scale) {
      long sum = unscaled + value;
      if (((unscaled ^ sum) & (value ^ sum)) < 0) {
        overflow = overflow.add(BigDecimal.valueOf(unscaled, scale));
        sum = value;
      }
      unscaled = sum;
    }

    // Neumaier's summation, which keeps what each addition rounds away.
    void add(double value) {
      double sum = floating + value;
      if (Double.isFinite(sum)) {
        lost +=
            Math.abs(floating) >= Math.abs(value)
                ? (floating - sum) + value
                : (value - sum) + floating;
        floating = sum;
        magnitude += Math.abs(value) * FLOAT_TOLERANCE;
      } else if (Double.isFinite(value)) {
        overflow = overflow.add(BigDecimal.valueOf(value));
      }
    }
  }

  static boolean isNumeric(Field field) {
    return switch (field.type()) {
      case INTEGER, DECIMAL, NUMBER -> true;
      default -> false;
    };
  }

  /** Adds each row that it is given to these sums. */
  Consumer<RowView> adder(Table table) {
    List<Field> fields = table.fields();
    int[] indexes =
        IntStream.range(0, fields.size()).filter(i -> isNumeric(fields.get(i))).toArray();
    Field[] numeric = Arrays.stream(indexes).mapToObj(fields::get).toArray(Field[]::new);
    Sum[] sums =
        Arrays.stream(indexes)
            .mapToObj(i -> byField.computeIfAbsent(i, _ -> new Sum()))
            .toArray(Sum[]::new);
    return row -> {
      for (int i = 0; i < indexes.length; i++) {
        int index = indexes[i];
        if (row.isNull(index)) {
          continue;
        }
        if (numeric[i].type() == FieldType.NUMBER) {
          sums[i].add(row.doubleAt(index));
        } else if (numeric[i].precision() <= LONG_DIGITS) {
          sums[i].add(row.longAt(index), numeric[i].scale());
        } else {
          sums[i].overflow = sums[i].overflow.add((BigDecimal) requireNonNull(row.value(index)));
        }
      }
    };
  }

  Total of(Table table, int field) {
    Sum sum = byField.getOrDefault(field, new Sum());
    BigDecimal exact =
        BigDecimal.valueOf(sum.unscaled, table.fields().get(field).scale()).add(sum.overflow);
    return sum.magnitude == 0
        ? new Total(exact, 0)
        : new Total(
            exact.add(BigDecimal.valueOf(sum.floating)).add(BigDecimal.valueOf(sum.lost)),
            sum.magnitude);
  }
}
