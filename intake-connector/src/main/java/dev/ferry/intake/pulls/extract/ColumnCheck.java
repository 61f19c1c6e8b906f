package dev.ferry.intake.pulls.extract;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Table;
import dev.ferry.intake.readers.RecordKeys;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How the columns that a source gave fit the feed.
 *
 * @param unknown the labels that are no field's
 */
public record ColumnCheck(List<Diagnostic> faults, List<String> notes, List<String> unknown) {
  private static final int NOTE_LENGTH = 500;

  /** For records, which may leave out a key whose value is null. */
  public static ColumnCheck ofRecords(Table table, List<String> keys) {
    String lack = "no record has this key; if the API leaves out nulls, set `optionalColumn: true`";
    return of(table, keys, lack, new ArrayList<>());
  }

  /** For the result of a query, where a join easily gives two columns one name. */
  public static ColumnCheck ofResult(Table table, List<String> labels) {
    ColumnMatcher matcher = new ColumnMatcher(table);
    Set<Integer> seen = new HashSet<>();
    List<Diagnostic> faults = new ArrayList<>();
    for (String label : labels) {
      int field = matcher.fieldOf(label);
      if (field != ColumnMatcher.UNKNOWN && !seen.add(field)) {
        faults.add(fault(Code.DUPLICATE_LABEL, label, "the query gives this column twice"));
      }
    }
    return of(table, labels, "the query gives no such column", faults);
  }

  private static ColumnCheck of(
      Table table, List<String> labels, String lack, List<Diagnostic> faults) {
    RecordKeys keys = RecordKeys.match(table, labels);
    keys.missing().forEach(field -> faults.add(fault(Code.MISSING_COLUMN, field.name(), lack)));
    List<String> notes = List.of();
    if (table.read().rejectUnknownColumns()) {
      for (String label : keys.unknown()) {
        faults.add(fault(Code.UNKNOWN_COLUMN, label, "the feed has no such column"));
      }
    } else if (!keys.unknown().isEmpty()) {
      String ignored = Diagnostic.cut(String.join(", ", keys.unknown()), NOTE_LENGTH);
      notes = List.of("ignored columns that the feed does not know: " + ignored);
    }
    return new ColumnCheck(List.copyOf(faults), notes, keys.unknown());
  }

  private static Diagnostic fault(Code code, String field, String message) {
    return Diagnostic.of(Step.INTAKE, code, message).inField(field);
  }
}
