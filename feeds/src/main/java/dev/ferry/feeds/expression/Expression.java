package dev.ferry.feeds.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelVariableResolver;
import dev.cel.runtime.Program;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Diagnostic;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checked CEL expression whose variables are a row's fields, by Avro name. Thread-safe. */
public final class Expression {
  private final Program program;
  private final FieldType type;
  private final Map<String, Integer> variables;
  private final int[] inputs;
  private final boolean sensitive;

  private Expression(Compilation compilation, List<Field> fields, FieldType type)
      throws CelEvaluationException {
    this.program = Dialect.plan(compilation.checked());
    this.type = type;
    variables = compilation.variables();
    inputs = variables.values().stream().mapToInt(Integer::intValue).sorted().toArray();
    sensitive = Arrays.stream(inputs).anyMatch(input -> fields.get(input).sensitive());
  }

  /**
   * Compiles an expression that must give a value of this type.
   *
   * @throws IllegalArgumentException with a message for the user, if it has a mistake
   */
  public static Expression compile(String source, List<Field> fields, FieldType type) {
    Compilation compilation = new Compilation(source, fields);
    CelType result = compilation.checked().getResultType();
    ValueKind kind = ValueKind.of(result);
    boolean scalar =
        kind != ValueKind.ANY
            || result.equals(SimpleType.DYN)
            || result.equals(SimpleType.NULL_TYPE);
    if (!scalar || !kind.goesWith(ValueKind.of(type))) {
      throw new IllegalArgumentException(
          "expected a result of type "
              + type
              + ", but this gives "
              + (scalar ? kind : result.name()));
    }
    try {
      return new Expression(compilation, fields, type);
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(Dialect.describe(e), e);
    }
  }

  /** The indexes of the fields that it reads, in order. */
  public int[] inputs() {
    return inputs.clone();
  }

  public boolean readsSensitiveField() {
    return sensitive;
  }

  public Outcome evaluate(RowView row) {
    CelVariableResolver values =
        name -> {
          Integer field = variables.get(name);
          return field == null ? Optional.empty() : Optional.of(CelValues.toCel(row.value(field)));
        };
    try {
      Object value = CelValues.fromCel(program.eval(values), type);
      return value == null ? new Outcome.Null() : new Outcome.Value(value);
    } catch (CelEvaluationException e) {
      if (Dialect.isAboutAnOperandsType(e) && Arrays.stream(inputs).anyMatch(row::isNull)) {
        return new Outcome.Null();
      }
      return new Outcome.Failure(
          sensitive
              ? "the cause is withheld, as it may show a sensitive value"
              : Diagnostic.cut(Dialect.describe(e), 200));
    }
  }
}
