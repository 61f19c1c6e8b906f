package dev.ferry.report;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Report} together, which says what each value means. */
public final class ReportBuilder {
  private final String feed;

  private final String attempt;
  private String run;
  private Status status;
  private long rows;
  private Findings findings = Findings.NONE;
  private List<Part> parts = List.of();
  private List<String> notes = List.of();
  private List<OffsetRange> ranges = List.of();
  private List<String> waitingFor = List.of();
  private @Nullable String feedVersion;
  private @Nullable String owner;
  private @Nullable Origin origin;
  private @Nullable String submitter;
  private @Nullable Instant receivedAt;
  private @Nullable Instant decidedAt;
  private @Nullable Instant asOf;
  private @Nullable Mode mode;
  private @Nullable String digest;
  private @Nullable Long sequence;
  private @Nullable String supersedes;
  private @Nullable String reason;
  private @Nullable String duplicateOf;
  private @Nullable String cursor;
  private @Nullable Instant deadline;

  ReportBuilder(String feed, String run, String attempt, Status status) {
    this.feed = feed;
    this.run = run;
    this.attempt = attempt;
    this.status = status;
  }

  ReportBuilder(Report from) {
    this(from.feed(), from.run(), from.attempt(), from.status());
    rows = from.rows();
    findings = new Findings(from.counts(), from.diagnostics());
    parts = from.parts();
    notes = from.notes();
    ranges = from.ranges();
    waitingFor = from.waitingFor();
    feedVersion = from.feedVersion();
    owner = from.owner();
    origin = from.origin();
    submitter = from.submitter();
    receivedAt = from.receivedAt();
    decidedAt = from.decidedAt();
    asOf = from.asOf();
    mode = from.mode();
    digest = from.digest();
    sequence = from.sequence();
    supersedes = from.supersedes();
    reason = from.reason();
    duplicateOf = from.duplicateOf();
    cursor = from.cursor();
    deadline = from.deadline();
  }

  public ReportBuilder run(String run) {
    this.run = run;
    return this;
  }

  public ReportBuilder status(Status status) {
    this.status = status;
    return this;
  }

  public ReportBuilder rows(long rows) {
    this.rows = rows;
    return this;
  }

  public ReportBuilder findings(Findings findings) {
    this.findings = findings;
    return this;
  }

  public ReportBuilder parts(List<Part> parts) {
    this.parts = List.copyOf(parts);
    return this;
  }

  public ReportBuilder notes(List<String> notes) {
    this.notes = List.copyOf(notes);
    return this;
  }

  public ReportBuilder ranges(List<OffsetRange> ranges) {
    this.ranges = List.copyOf(ranges);
    return this;
  }

  public ReportBuilder waitingFor(List<String> waitingFor) {
    this.waitingFor = List.copyOf(waitingFor);
    return this;
  }

  public ReportBuilder feedVersion(@Nullable String feedVersion) {
    this.feedVersion = feedVersion;
    return this;
  }

  public ReportBuilder owner(@Nullable String owner) {
    this.owner = owner;
    return this;
  }

  public ReportBuilder origin(@Nullable Origin origin) {
    this.origin = origin;
    return this;
  }

  public ReportBuilder submitter(@Nullable String submitter) {
    this.submitter = submitter;
    return this;
  }

  public ReportBuilder receivedAt(@Nullable Instant receivedAt) {
    this.receivedAt = receivedAt;
    return this;
  }

  public ReportBuilder decidedAt(@Nullable Instant decidedAt) {
    this.decidedAt = decidedAt;
    return this;
  }

  public ReportBuilder asOf(@Nullable Instant asOf) {
    this.asOf = asOf;
    return this;
  }

  public ReportBuilder mode(@Nullable Mode mode) {
    this.mode = mode;
    return this;
  }

  public ReportBuilder digest(@Nullable String digest) {
    this.digest = digest;
    return this;
  }

  public ReportBuilder sequence(@Nullable Long sequence) {
    this.sequence = sequence;
    return this;
  }

  public ReportBuilder supersedes(@Nullable String supersedes) {
    this.supersedes = supersedes;
    return this;
  }

  public ReportBuilder reason(@Nullable String reason) {
    this.reason = reason;
    return this;
  }

  public ReportBuilder duplicateOf(@Nullable String duplicateOf) {
    this.duplicateOf = duplicateOf;
    return this;
  }

  public ReportBuilder cursor(@Nullable String cursor) {
    this.cursor = cursor;
    return this;
  }

  public ReportBuilder deadline(@Nullable Instant deadline) {
    this.deadline = deadline;
    return this;
  }

  public Report build() {
    return new Report(
        feed,
        feedVersion,
        owner,
        run,
        attempt,
        status,
        rows,
        parts,
        findings.total(),
        findings.counts(),
        findings.diagnostics(),
        notes,
        origin,
        submitter,
        receivedAt,
        decidedAt,
        asOf,
        mode,
        digest,
        sequence,
        ranges,
        supersedes,
        reason,
        duplicateOf,
        cursor,
        deadline,
        waitingFor);
  }
}
