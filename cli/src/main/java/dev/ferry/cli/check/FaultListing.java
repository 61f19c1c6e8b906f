package dev.ferry.cli.check;

import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Diagnostic;
import dev.ferry.validator.Observer;
import org.jspecify.annotations.Nullable;

/** Writes down every fault and warning as it is found. */
record FaultListing(ErrorsCsv csv) implements Observer {
  static Observer into(@Nullable ErrorsCsv csv) {
    return csv == null ? Observer.NONE : new FaultListing(csv);
  }

  @Override
  public void fault(Diagnostic diagnostic) {
    csv.error(diagnostic);
  }

  @Override
  public void warning(Diagnostic diagnostic) {
    csv.warning(diagnostic);
  }
}
