package dev.ferry.validator;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Table;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a window's reports. */
record Reporter(Window window) {
  private static final int MAX_NOTES = 100;
  private static final int MAX_NOTE_LENGTH = 2000;

  Report open() {
    return base(Status.OPEN)
        .deadline(window.deadline())
        .waitingFor(Shortfall.waitingFor(window))
        .build();
  }

  Report closed(Findings findings) {
    return ReportSize.fit(
        base(findings.total() == 0 ? Status.VALID : Status.REJECTED)
            .findings(findings)
            .notes(notes())
            .digest(window.state.refusal == null ? digest() : null)
            .build());
  }

  private ReportBuilder base(Status status) {
    Envelope envelope = window.state.envelope;
    Submission submission = window.seal().map(Seal::submission).orElse(Submission.by(null));
    List<Part> parts = parts();
    return window
        .attempt()
        .report(status)
        .feedVersion(window.feed.version())
        .owner(window.feed.owner())
        .mode(window.feed.mode())
        .origin(envelope.origin())
        .receivedAt(envelope.receivedAt())
        .submitter(submission.submitter())
        .asOf(submission.asOf())
        .supersedes(submission.supersedes())
        .reason(submission.reason())
        .parts(parts)
        .rows(parts.stream().mapToLong(Part::rows).sum());
  }

  /** As intake listed them; for events, what arrived beside what the manifest declared. */
  private List<Part> parts() {
    Map<String, Part> parts = new LinkedHashMap<>();
    window
        .seal()
        .ifPresent(seal -> {
          for (Part listed : seal.parts()) {
            parts.put(listed.name(), window.isOfEvents() ? asArrived(seal, listed) : listed);
          }
        });
    for (PartState part : window.partsInOrder()) {
      String table = window.feed.table(part.table).reportedName();
      parts.putIfAbsent(
          part.name, new Part(part.name, table, part.progress.arrived(), null, null, null));
    }
    return parts.values().stream().limit(Limits.PARTS).toList();
  }

  private Part asArrived(Seal seal, Part listed) {
    return new Part(
        listed.name(),
        new ManifestChecks(window, seal).tableOf(listed).map(Table::reportedName).orElse(null),
        window.part(listed.name()).map(part -> part.progress.arrived()).orElse(0L),
        null,
        null,
        new Part.Declared(listed.rows(), null, null));
  }

  private @Nullable String digest() {
    Seal seal = window.seal().orElseThrow();
    if (!window.isOfEvents()) {
      return seal.digest();
    }
    ByteWriter content = new ByteWriter(64);
    for (PartState part : window.partsInOrder()) {
      content.writeString(part.table);
      content.writeLong(part.progress.highest());
      content.writeLong(part.conflictCount);
      content.writeFixedLong(part.progress.contentHash());
    }
    content.writeLong(seal.parts().stream().mapToLong(Part::rows).sum());
    return Hashing.xxh3_128().hashBytesTo128Bits(content.toArray()).toString().substring(2);
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>(warnings());
    window.seal().ifPresent(seal -> notes.addAll(seal.notes()));
    for (PartState part : window.partsInOrder()) {
      if (!part.ignoredColumns.isEmpty()) {
        notes.add(
            part.name
                + ": ignored keys that the feed does not know: "
                + String.join(", ", part.ignoredColumns));
      }
    }
    Stream<String> shown =
        notes.stream().limit(MAX_NOTES).map(note -> Diagnostic.cut(note, MAX_NOTE_LENGTH));
    int more = notes.size() - MAX_NOTES;
    return Stream.concat(
            shown, more > 0 ? Stream.of("and " + more + " more notes") : Stream.empty())
        .toList();
  }

  /** One note for each rule that warned. It holds no values, since it goes to the ledger. */
  private List<String> warnings() {
    List<PartState> parts = window.partsInOrder();
    List<String> notes = new ArrayList<>();
    for (Table table : window.feed.tables()) {
      for (Table.Rule rule : table.rules()) {
        long rows = 0;
        String first = null;
        for (PartState part : parts) {
          PartState.Warned warned =
              part.table.equals(table.name()) ? part.warnings.get(rule.name()) : null;
          if (warned != null) {
            rows += warned.rows();
            first = first != null ? first : part.name + ", row " + warned.firstRow();
          }
        }
        if (first != null) {
          notes.add(
              "warning: %s %s rule %s, first at %s: %s"
                  .formatted(
                      rows,
                      rows == 1 ? "row fails" : "rows fail",
                      rule.name(),
                      first,
                      requireNonNullElse(rule.message(), rule.check())));
        }
      }
    }
    return notes;
  }
}
