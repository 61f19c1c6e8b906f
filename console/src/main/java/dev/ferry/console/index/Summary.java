package dev.ferry.console.index;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report as listings show it. The keys that it shares with {@link Report} mean the same.
 *
 * @param file the name of the first part
 * @param counts the first few
 * @param declaredRows of an open run whose manifest has arrived
 */
public record Summary(
    ReportId id,
    String feed,
    String run,
    String attempt,
    Status status,
    long rows,
    @Nullable String file,
    int partCount,
    long diagnosticCount,
    List<Count> counts,
    @Nullable Instant receivedAt,
    @Nullable Long sequence,
    @Nullable String supersedes,
    @Nullable Long declaredRows,
    @Nullable Instant deadline,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> waitingFor) {

  private static final int COUNTS_KEPT = 10;

  static Summary of(ReportId id, Report report) {
    return new Summary(
        id,
        report.feed().intern(),
        report.run(),
        report.attempt(),
        report.status(),
        report.rows(),
        report.parts().isEmpty() ? null : report.parts().getFirst().name(),
        report.parts().size(),
        report.diagnosticCount(),
        List.copyOf(report.counts().subList(0, Math.min(COUNTS_KEPT, report.counts().size()))),
        report.receivedAt(),
        report.sequence(),
        report.supersedes(),
        report.status() == Status.OPEN ? declaredRows(report.parts()) : null,
        report.deadline(),
        List.copyOf(report.waitingFor()));
  }

  /** When it was decided; for an open run, when it began. */
  @JsonProperty
  public Instant at() {
    return Instant.ofEpochMilli(id.millis());
  }

  public boolean has(Code code) {
    return counts.stream().anyMatch(count -> count.code() == code);
  }

  /** Of one run's reports, newest first, the one that says where the run stands. */
  public static Optional<Summary> standing(List<Summary> ofRun) {
    return Stream.<Predicate<Summary>>of(
            report -> report.status == Status.ACCEPTED || report.status == Status.RETRACTED,
            report -> report.status != Status.FAILED,
            report -> true)
        .flatMap(preferred -> ofRun.stream().filter(preferred))
        .findFirst();
  }

  private static @Nullable Long declaredRows(List<Part> parts) {
    long total = 0;
    for (Part part : parts) {
      if (part.declared() == null || part.declared().rows() == null) {
        return null;
      }
      total += part.declared().rows();
    }
    return parts.isEmpty() ? null : total;
  }
}
