package dev.ferry.writer.core;

import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.StagedRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Kafka transaction, which begins with the first thing sent. */
public interface Transaction {

  /** Takes one run's rows. */
  interface Output {
    void send(String table, StagedRows rows, int partIndex);

    /** Where the rows went; waits until the brokers have them. */
    List<OffsetRange> ranges();
  }

  Output outputFor(Report run);

  /** Writes an outcome to the ledger, and a rejection to the rejection topic too. */
  void answer(Report report, long verdictOffset);

  /** Writes to the rejection topic alone. */
  void alert(Report report);

  /** Lists an open run, or removes its listing if {@code report} is null. */
  void list(Attempt attempt, @Nullable Report report);

  /** Commits all of it with the checkpoint. If this throws, the outcome is unknown. */
  void commit(Checkpoint checkpoint);
}
