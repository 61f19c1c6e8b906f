package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ferry.json.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one attempt at a run: the value on the ledger and on the rejection topic.
 *
 * @param run empty in an alert that belongs to no run
 * @param diagnostics the first of the faults that {@code counts} sums up; none in the ledger
 * @param receivedAt when the attempt's first data reached Ferry
 * @param asOf the moment that the data describes, where the manifest says so
 * @param digest identifies the raw content; absent if the delivery was not whole
 * @param sequence the place of an acceptance or retraction in its feed's history, from 1
 * @param ranges where an accepted run's rows are
 * @param supersedes the accepted run that this one corrects
 * @param reason why a run is corrected or retracted
 * @param duplicateOf the run that already published this content
 * @param cursor where the feed's next pull starts, once this run is accepted
 * @param deadline when an open run will be rejected
 * @param waitingFor what an open run still lacks
 */
public record Report(
    String feed,
    @Nullable String feedVersion,
    @Nullable String owner,
    String run,
    String attempt,
    Status status,
    long rows,
    List<Part> parts,
    long diagnosticCount,
    List<Count> counts,
    List<Diagnostic> diagnostics,
    List<String> notes,
    @Nullable Origin origin,
    @Nullable String submitter,
    @Nullable Instant receivedAt,
    @Nullable Instant decidedAt,
    @Nullable Instant asOf,
    @Nullable Mode mode,
    @Nullable String digest,
    @Nullable Long sequence,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<OffsetRange> ranges,
    @Nullable String supersedes,
    @Nullable String reason,
    @Nullable String duplicateOf,
    @Nullable String cursor,
    @Nullable Instant deadline,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> waitingFor) {

  public static ReportBuilder builder(String feed, String run, String attempt, Status status) {
    return new ReportBuilder(feed, run, attempt, status);
  }

  public static Report parse(byte[] json) {
    return Json.read(json, Report.class);
  }

  public ReportBuilder toBuilder() {
    return new ReportBuilder(this);
  }

  /** The form that the ledger keeps for ever, which holds no cell values. */
  public Report withoutDiagnostics() {
    return toBuilder().findings(new Findings(counts, List.of())).build();
  }

  /** Whether any fault has this code. */
  public boolean has(Code code) {
    return counts.stream().anyMatch(count -> count.code() == code);
  }

  public byte[] toJson() {
    return Json.write(this);
  }
}
