package dev.ferry.postgres;

import dev.ferry.client.Row;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import org.jspecify.annotations.Nullable;

/** A load that cannot succeed until someone changes the database, the feed or its history. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Place place;

  /** The run that was refused, and its row and field as far as they could be found. */
  record Place(Report run, Row.@Nullable Source row, @Nullable String field) {

    Diagnostic locate(Diagnostic diagnostic) {
      return row == null
          ? diagnostic.inField(field)
          : diagnostic
              .inPart(run.parts().get(row.part()).name())
              .atRow(row.row(), 0)
              .inField(field);
    }
  }

  Refusal(String message) {
    this(message, null);
  }

  Refusal(String message, @Nullable Place place) {
    super(message);
    this.place = place;
  }

  @Nullable Place place() {
    return place;
  }
}
