package dev.ferry.validator.rules;

import static java.util.stream.Collectors.joining;

import dev.ferry.feeds.AvroNames;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.expression.Expression;
import dev.ferry.feeds.expression.Outcome;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Code;
import dev.ferry.report.Step;
import java.util.Arrays;
import java.util.List;

/** A rule holds only if its check gives true: one that cannot be evaluated is broken. */
final class NamedRule {
  private final Table.Rule rule;
  private final Expression check;
  private final int[] inputs;

  NamedRule(Table.Rule rule, List<Field> fields) {
    this.rule = rule;
    check = Expression.compile(rule.check(), fields, FieldType.BOOLEAN);
    inputs = check.inputs();
  }

  void check(RowView row, boolean[] spoiled, Violations out) {
    for (int input : inputs) {
      if (spoiled[input]) {
        return;
      }
    }
    Outcome outcome = check.evaluate(row);
    if (outcome instanceof Outcome.Value(Boolean holds) && holds) {
      return;
    }
    if (rule.warning()) {
      out.warn(rule.name(), () -> detail(row, outcome));
    } else {
      out.add(Step.VALIDATE, Code.RULE, null, rule.name(), () -> detail(row, outcome));
    }
  }

  private Violations.Detail detail(RowView row, Outcome outcome) {
    String received = Received.values(row, inputs);
    String message =
        rule.message() != null
            ? rule.message()
            : "expected " + rule.check().strip() + ", received " + received;
    return new Violations.Detail(received, message + obstacle(row, outcome));
  }

  private String obstacle(RowView row, Outcome outcome) {
    return switch (outcome) {
      case Outcome.Value _ -> "";
      case Outcome.Failure(String reason) -> " (the rule cannot be evaluated: " + reason + ")";
      case Outcome.Null() -> {
        String guards =
            Arrays.stream(inputs)
                .filter(row::isNull)
                .mapToObj(input -> AvroNames.of(row.fields().get(input).name()) + " == null || ")
                .collect(joining());
        yield " (the rule cannot be evaluated with a null; to allow one, write " + guards + "…)";
      }
    };
  }
}
