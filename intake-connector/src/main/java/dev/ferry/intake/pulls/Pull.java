package dev.ferry.intake.pulls;

import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.JdbcSource;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.PullSource;
import dev.ferry.feeds.Table;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.pulls.extract.Extracted;
import dev.ferry.intake.pulls.extract.Extractor;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.intake.pulls.http.HttpExtractor;
import dev.ferry.intake.pulls.jdbc.JdbcExtractor;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Mode;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.report.Step;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** One read of a feed's API or database, as a run of one part. */
final class Pull implements RunInput {
  private final Feed feed;
  private final PullSource source;
  private final PullRequest request;
  private final @Nullable String ledgerCursor;
  private final Environment environment;
  private final Path spoolDirectory;
  private final String partName;

  /** What a whole read came to. */
  private record Outcome(Extracted extracted, boolean metTotal, @Nullable String nextCursor) {}

  Pull(
      Feed feed,
      PullRequest request,
      @Nullable String ledgerCursor,
      Environment environment,
      Path spoolDirectory) {
    this.feed = feed;
    this.request = request;
    this.ledgerCursor = ledgerCursor;
    this.environment = environment;
    this.spoolDirectory = spoolDirectory;
    source = Puller.sourceOf(feed);
    partName = source instanceof HttpSource ? "api" : "query";
  }

  @Override
  public String run() {
    return request.run();
  }

  @Override
  public Origin origin() {
    return Origin.PULL;
  }

  @Override
  public Seal read(Envelope envelope, Consumer<RawChunk> out) {
    Meter read = new Meter(feed.capacity());
    SentRows sent = new SentRows(out);
    List<String> notes = new ArrayList<>();
    try {
      PullCursor cursor = source.cursor();
      Outcome outcome =
          cursor == null
              ? readAll(envelope, read, sent)
              : readChanges(cursor, envelope, read, sent, notes);
      return seal(envelope, outcome, read.rows(), sent, notes);
    } catch (SourceFault e) {
      return failed(
          envelope, sent, Code.SOURCE, "the source failed, not its data: " + e.getMessage());
    } catch (FeedException e) {
      return failed(envelope, sent, Code.SOURCE, "the source was not asked: " + e.getMessage());
    } catch (UncheckedIOException e) {
      String message = "the rows could not be kept in " + spoolDirectory + ": " + e.getCause();
      return failed(envelope, sent, Code.SOURCE, message);
    } catch (Meter.OverCapacity e) {
      return failed(envelope, sent, Code.CAPACITY, requireNonNull(e.getMessage()));
    }
  }

  private Outcome readAll(Envelope envelope, Meter read, SentRows sent) throws SourceFault {
    Extracted extracted = extract(null, envelope, read.andThen(sent));
    Extracted.Total total = extracted.total();
    return new Outcome(extracted, total == null || total.first() == read.rows(), null);
  }

  private Outcome readChanges(
      PullCursor cursor, Envelope envelope, Meter read, SentRows sent, List<String> notes)
      throws SourceFault {
    Long from = startOf(cursor);
    Long since = from == null ? null : cursor.since(from);
    try (Changes changes = new Changes(table(), cursor, spoolDirectory)) {
      Extracted extracted = extract(since, envelope, read.andThen(changes));
      Increment increment = changes.sendNewest(sent);
      Increment.Advance advance = increment.advance(cursor, from, extracted, envelope.receivedAt());
      if (since != null) {
        notes.add("asked for " + cursor.field().name() + " from " + cursor.type().text(since));
      }
      notes.addAll(advance.notes());
      String next = advance.cursor() == null ? null : cursor.type().text(advance.cursor());
      return new Outcome(extracted, increment.meetsTotalOf(extracted), next);
    }
  }

  private @Nullable Long startOf(PullCursor cursor) {
    String from = request.from() != null ? request.from() : ledgerCursor;
    try {
      return from == null ? cursor.start() : Long.valueOf(cursor.type().parse(from));
    } catch (FeedException e) {
      throw new FeedException(e.getMessage() + "; set a new one with `ferry pull --from`");
    }
  }

  private Extracted extract(@Nullable Long since, Envelope envelope, Consumer<RawChunk> out)
      throws SourceFault {
    Extractor extractor =
        source instanceof HttpSource http
            ? new HttpExtractor(http, table(), environment)
            : new JdbcExtractor((JdbcSource) source, table(), environment);
    RawChunker rows = new RawChunker(envelope, table().name(), partName, out);
    Extracted extracted = extractor.extract(since, rows);
    rows.flush();
    return extracted;
  }

  private Seal seal(
      Envelope envelope, Outcome outcome, long rowsRead, SentRows sent, List<String> notes) {
    Extracted.Total total = outcome.extracted().total();
    List<Diagnostic> faults = new ArrayList<>(outcome.extracted().faults());
    if (total != null && !outcome.metTotal()) {
      faults.add(
          Diagnostic.of(Step.INTAKE, Code.ROW_COUNT, mismatch(total, rowsRead, sent.rows())));
    }
    notes.addAll(outcome.extracted().notes());
    if (total == null && faults.isEmpty()) {
      notes.add(
          "the source declared no total, so nothing proves that these are all its rows; see `%s`"
              .formatted(source instanceof HttpSource ? "total" : "countQuery"));
    }
    String next = faults.isEmpty() ? outcome.nextCursor() : null;
    return new Seal(
        envelope,
        List.of(part(sent, total == null ? null : new Part.Declared(total.first(), null, null))),
        List.of(),
        faults.isEmpty() ? sent.digest() : null,
        Findings.of(faults.stream().map(fault -> fault.inPart(partName)).toList()),
        List.copyOf(notes),
        submission(next == null ? null : new Submission.CursorMove(ledgerCursor, next)));
  }

  private static String mismatch(Extracted.Total total, long rowsRead, long keys) {
    String message = "the source declared " + total.first() + " rows and gave " + rowsRead;
    if (keys < rowsRead) {
      message += ", with " + keys + " different keys";
    }
    if (total.greatest() > total.first()) {
      message += "; its total rose to " + total.greatest() + " during the pull";
    }
    return message;
  }

  private Seal failed(Envelope envelope, SentRows sent, Code code, String message) {
    if (Thread.interrupted()) {
      // Ferry is stopping. A rejection would blame the source and use up the slot.
      throw new InterruptException("the pull was stopped");
    }
    Diagnostic fault = Diagnostic.of(Step.INTAKE, code, environment.redact(message));
    return new Seal(
        envelope,
        List.of(part(sent, null)),
        List.of(),
        null,
        Findings.of(fault.inPart(partName)),
        source.cursor() == null ? List.of() : List.of("the cursor has not moved"),
        submission(null));
  }

  private Part part(SentRows sent, Part.@Nullable Declared declared) {
    return new Part(partName, table().reportedName(), sent.rows(), null, null, declared);
  }

  private Submission submission(Submission.@Nullable CursorMove move) {
    // Rows that an append feed already has would be doubled; in other modes they are harmless.
    boolean knownByContent = !request.named() && feed.mode() == Mode.APPEND;
    return new Submission(
        request.submitter(), null, null, null, knownByContent, request.allowShrink(), move);
  }

  private Table table() {
    return feed.tables().getFirst();
  }
}
