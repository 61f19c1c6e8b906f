package dev.ferry.simulation;

import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import dev.ferry.writer.core.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The topics that the writer writes. */
final class Outputs {
  record Row(String feed, String run, int part, long row, byte[] avro) {}

  record Entry(Report report, long verdictOffset) {}

  /** Every row that was ever sent, as a {@code read_uncommitted} consumer sees it. */
  final List<Row> sent = new ArrayList<>();

  final List<Row> committed = new ArrayList<>();
  final List<Entry> ledger = new ArrayList<>();
  final List<Report> alerts = new ArrayList<>();
  final Map<Attempt, Report> open = new HashMap<>();
  Checkpoint checkpoint = new Checkpoint(0, 0);
}
