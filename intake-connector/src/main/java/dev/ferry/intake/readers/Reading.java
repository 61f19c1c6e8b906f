package dev.ferry.intake.readers;

import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import dev.ferry.wire.RawChunker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One part while it is read: how far the reader has come, and what it has found. */
final class Reading {
  private static final int NAMES_SHOWN = 10;

  private final String part;
  private final Table table;
  private final RawChunker out;
  private final List<Diagnostic> faults = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable Trailer trailer;
  private boolean complete = true;
  private long rows;
  private long row;
  private long line;

  Reading(String part, Table table, RawChunker out) {
    this.part = part;
    this.table = table;
    this.out = out;
  }

  Table table() {
    return table;
  }

  RawChunker out() {
    return out;
  }

  long rows() {
    return rows;
  }

  /** Says where rows and faults are from now on. Row 0 is the file as a whole. */
  void moveTo(long row, long line) {
    this.row = row;
    this.line = line;
  }

  void beginRow() {
    out.beginRow(rows + 1, row, line);
  }

  void endRow() {
    out.endRow();
    rows++;
  }

  void fault(Code code, @Nullable String field, String message) {
    Diagnostic fault = Diagnostic.of(Step.INTAKE, code, message).inPart(part).inField(field);
    faults.add(row == 0 ? fault : fault.atRow(row, line));
  }

  void note(String note) {
    notes.add(part + ": " + note);
  }

  /** Notes or refuses, as the feed says, columns that are none of its fields. */
  void unknownColumns(List<String> labels) {
    if (table.read().rejectUnknownColumns()) {
      labels.forEach(label -> fault(Code.UNKNOWN_COLUMN, label, "the feed has no such column"));
    } else if (!labels.isEmpty()) {
      note("ignored columns that the feed does not know: " + list(labels));
    }
  }

  void declare(Trailer trailer) {
    this.trailer = trailer;
  }

  /** Gives up on the rest of the file. */
  void abandon() {
    out.discardRow();
    complete = false;
  }

  PartResult finish() {
    out.flush();
    return new PartResult(rows, List.copyOf(faults), List.copyOf(notes), trailer, complete);
  }

  /** The first few names, for a message. */
  static String list(List<String> names) {
    String shown =
        names.stream()
            .limit(NAMES_SHOWN)
            .map(name -> Diagnostic.cut(name, 60))
            .collect(Collectors.joining(", "));
    int more = names.size() - NAMES_SHOWN;
    return more > 0 ? shown + " and " + more + " more" : shown;
  }
}
