package dev.ferry.writer.core;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** All that could stop a run in the middle of its publishing, checked before its first row. */
record Preflight(StagingArea area, Duration transactionTimeout) {
  // Well below what one producer manages, so that a slow cluster still finishes in time.
  private static final long ROWS_PER_SECOND = 120_000;
  private static final long BYTES_PER_SECOND = 25 << 20;

  Optional<Diagnostic> obstacle(Report report, List<List<Staging.Entry>> staged) {
    for (int i = 0; i < staged.size(); i++) {
      long rows = staged.get(i).stream().mapToLong(Staging.Entry::rows).sum();
      if (rows != report.parts().get(i).rows()) {
        return Optional.of(stagingLost().inPart(report.parts().get(i).name()));
      }
    }
    List<Staging.Entry> chunks = staged.stream().flatMap(List::stream).toList();
    if (!area.holds(chunks)) {
      return Optional.of(stagingLost());
    }
    long bytes = StagingArea.bytesOf(chunks);
    long seconds = transactionTimeout.toSeconds();
    if (report.rows() > seconds * ROWS_PER_SECOND || bytes > seconds * BYTES_PER_SECOND) {
      String message =
          "the run may not fit the brokers' transaction timeout of %s s, which allows %s rows and %s MiB. Split it, or raise transaction.max.timeout.ms"
              .formatted(seconds, seconds * ROWS_PER_SECOND, (seconds * BYTES_PER_SECOND) >> 20);
      return Optional.of(Diagnostic.of(Step.WRITE, Code.CAPACITY, message));
    }
    return Optional.empty();
  }

  private static Diagnostic stagingLost() {
    return Diagnostic.of(
        Step.WRITE,
        Code.STAGING_LOST,
        "validated rows were deleted from Kafka before they could be published. The data is not at fault: send the run again");
  }
}
