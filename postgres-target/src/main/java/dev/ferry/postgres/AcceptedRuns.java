package dev.ferry.postgres;

import dev.ferry.client.Change;
import dev.ferry.client.Row;
import dev.ferry.report.Report;
import java.util.List;

/** What a load needs to know of one feed's ledger and rows. */
interface AcceptedRuns {

  /** Tells this ledger from any other, whatever their names. */
  String ledgerId();

  /**
   * The known changes that follow this sequence number.
   *
   * @throws Refusal if the ledger does not reach that far
   */
  List<Change> after(long sequence);

  /** Tells the change with this sequence number from one that a copy of the ledger has there. */
  default String entryAt(long sequence) {
    // Refuses a number that the ledger has not reached.
    after(sequence);
    if (sequence == 0) {
      return "";
    }
    Report report = after(sequence - 1).getFirst().report();
    return report.run() + " " + report.status() + " at " + report.decidedAt();
  }

  Iterable<Row> rows(Report run, String table);

  /**
   * Throws {@link dev.ferry.client.HistoryLostException} unless all rows of these runs can still be
   * read.
   */
  void requireRetained(List<Report> runs);
}
