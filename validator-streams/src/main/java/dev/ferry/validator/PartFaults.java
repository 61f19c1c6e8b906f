package dev.ferry.validator;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import dev.ferry.validator.rules.Violations;
import dev.ferry.wire.TypedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Places the faults of some rows of a part, counts them, and keeps those that a report may show.
 */
final class PartFaults implements Violations {
  private final PartState part;
  private final TypedRows row;
  private final Observer observer;
  private final List<Diagnostic> shown = new ArrayList<>();
  private long count;

  /** A fault belongs to whichever row the cursor is on. */
  PartFaults(PartState part, TypedRows row, Observer observer) {
    this.part = part;
    this.row = row;
    this.observer = observer;
  }

  @Override
  public void add(
      Step stage,
      Code code,
      @Nullable String field,
      @Nullable String rule,
      Supplier<Detail> detail) {
    count++;
    boolean show = part.faults.add(code, field, rule);
    if (show || observer.wantsEverything()) {
      Diagnostic fault = placed(stage, code, detail.get()).inField(field).underRule(rule);
      observer.fault(fault);
      if (show) {
        shown.add(fault);
      }
    }
  }

  @Override
  public void warn(String rule, Supplier<Detail> detail) {
    part.warnings.merge(
        rule,
        new PartState.Warned(1, row.row()),
        (before, now) -> new PartState.Warned(before.rows() + 1, before.firstRow()));
    if (observer.wantsEverything()) {
      observer.warning(placed(Step.VALIDATE, Code.RULE, detail.get()).underRule(rule));
    }
  }

  long count() {
    return count;
  }

  List<Diagnostic> shown() {
    return shown;
  }

  private Diagnostic placed(Step stage, Code code, Detail detail) {
    return Diagnostic.of(stage, code, detail.message())
        .inPart(part.name)
        .atRow(row.row(), row.line())
        .withValue(detail.value());
  }
}
