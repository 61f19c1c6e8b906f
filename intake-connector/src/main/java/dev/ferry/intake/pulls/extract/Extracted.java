package dev.ferry.intake.pulls.extract;

import dev.ferry.report.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source said beside its rows.
 *
 * @param snapshot all rows are of one moment, so none can have moved while they were read
 * @param faults of the data as a whole, such as a missing column
 */
public record Extracted(
    @Nullable Total total, boolean snapshot, List<Diagnostic> faults, List<String> notes) {

  /** How many rows the source said it had: at first, and at the most while it was read. */
  public record Total(long first, long greatest) {

    public static Total of(long rows) {
      return new Total(rows, rows);
    }

    public Total and(long rows) {
      return new Total(first, Math.max(greatest, rows));
    }

    /** Whether the source can have had this many rows at some moment of the read. */
    public boolean spans(long rows) {
      return first <= rows && rows <= greatest;
    }
  }
}
