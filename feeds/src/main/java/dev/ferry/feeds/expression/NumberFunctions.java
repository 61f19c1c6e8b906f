package dev.ferry.feeds.expression;

import static dev.ferry.feeds.expression.Decimal.exact;
import static dev.ferry.feeds.expression.ValueKind.BOOL;
import static dev.ferry.feeds.expression.ValueKind.DECIMAL;
import static dev.ferry.feeds.expression.ValueKind.DOUBLE;
import static dev.ferry.feeds.expression.ValueKind.INT;
import static dev.ferry.feeds.expression.ValueKind.NUMBERS;
import static dev.ferry.feeds.expression.ValueKind.STRING;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;

/** Decimals, and arithmetic on mixed kinds of number, which is done exactly, in decimals. */
final class NumberFunctions {
  private static final int MAX_PLACES = 100;
  private static final Map<String, BinaryOperator<BigDecimal>> ARITHMETIC =
      Map.of(
          "_+_", BigDecimal::add,
          "_-_", BigDecimal::subtract,
          "_*_", BigDecimal::multiply,
          "_/_", (a, b) -> a.divide(b, MathContext.DECIMAL128),
          "_%_", BigDecimal::remainder);
  private static final Map<String, IntPredicate> COMPARISONS =
      Map.of("_<_", c -> c < 0, "_<=_", c -> c <= 0, "_>_", c -> c > 0, "_>=_", c -> c >= 0);

  private NumberFunctions() {}

  static List<Overload> all() {
    List<Overload> all = new ArrayList<>();
    for (ValueKind left : NUMBERS) {
      for (ValueKind right : NUMBERS) {
        addOperators(left, right, all);
      }
      all.add(Overload.of("decimal", left, DECIMAL, a -> new Decimal(exact(a))));
      all.add(Overload.of("round", left, INT, DECIMAL, (a, places) -> round(a, (Long) places)));
    }
    all.add(Overload.of("decimal", STRING, DECIMAL, a -> Decimal.parse((String) a)));
    all.add(Overload.of("-_", DECIMAL, DECIMAL, a -> new Decimal(exact(a).negate())));
    all.add(Overload.of("abs", DECIMAL, DECIMAL, a -> new Decimal(exact(a).abs())));
    all.add(Overload.of("abs", DOUBLE, DOUBLE, a -> Math.abs((Double) a)));
    all.add(Overload.of("abs", INT, INT, a -> Math.absExact((Long) a)));
    all.add(Overload.of("int", DECIMAL, INT, a -> exact(a).toBigInteger().longValueExact()));
    all.add(Overload.of("double", DECIMAL, DOUBLE, a -> exact(a).doubleValue()));
    all.add(Overload.of("string", DECIMAL, STRING, a -> exact(a).toPlainString()));
    return all;
  }

  /** Adds those that CEL lacks. */
  private static void addOperators(ValueKind left, ValueKind right, List<Overload> all) {
    boolean decimal = left == DECIMAL || right == DECIMAL;
    if (decimal || left != right) {
      ARITHMETIC.forEach((name, operation) ->
          all.add(
              Overload.of(
                  name,
                  left,
                  right,
                  DECIMAL,
                  (a, b) -> new Decimal(operation.apply(exact(a), exact(b))))));
    }
    if (decimal) {
      COMPARISONS.forEach((name, holds) ->
          all.add(
              Overload.of(
                  name, left, right, BOOL, (a, b) -> holds.test(exact(a).compareTo(exact(b))))));
    }
  }

  private static Decimal round(Object number, long places) {
    if (places < 0 || places > MAX_PLACES) {
      throw new ArithmeticException("round takes from 0 to " + MAX_PLACES + " places");
    }
    return new Decimal(exact(number).setScale((int) places, RoundingMode.HALF_UP));
  }
}
