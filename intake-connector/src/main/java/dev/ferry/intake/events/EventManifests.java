package dev.ferry.intake.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.manifests.FerryManifest;
import dev.ferry.intake.manifests.Manifest;
import dev.ferry.intake.manifests.ManifestException;
import dev.ferry.report.Findings;
import dev.ferry.report.Part;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the manifest of an event into the attempt's {@link Seal}. */
final class EventManifests {
  private final Feed feed;
  private final Envelope envelope;
  private final Address address;
  private final List<Part> parts = new ArrayList<>();
  private final List<ControlTotal> totals = new ArrayList<>();
  private long bytes;

  private EventManifests(Feed feed, Envelope envelope, Address address) {
    this.feed = feed;
    this.envelope = envelope;
    this.address = address;
  }

  /** A manifest that lists no parts speaks of the part that its own event names. */
  static Seal seal(JsonNode json, Feed feed, Envelope envelope, Address address) {
    try {
      return new EventManifests(feed, envelope, address).seal(FerryManifest.parse(json));
    } catch (ManifestException e) {
      throw new BadEvent("in the manifest, " + e.getMessage());
    }
  }

  private Seal seal(Manifest manifest) {
    if (manifest.entries().isEmpty()) {
      throw new BadEvent("the manifest needs `rows`, or `parts` that each have `rows`");
    }
    String run = manifest.about().run();
    if (run != null && !run.equals(envelope.attempt().run())) {
      throw new BadEvent("the manifest names another run than its event does");
    }
    manifest.entries().forEach(this::addPart);
    addTotals(null, null, manifest.totals());
    return new Seal(
        envelope,
        List.copyOf(parts),
        List.copyOf(totals),
        null,
        Findings.NONE,
        List.of(),
        manifest.about().complete(Submission.by(null), false));
  }

  private void addPart(Manifest.Entry entry) {
    Long rows = entry.rows();
    if (rows == null) {
      throw new BadEvent("each part in the manifest needs `rows`");
    }
    if (entry.bytes() != null || !entry.checksums().isEmpty()) {
      throw new BadEvent("events have no bytes or checksums to check; use `rows` and `totals`");
    }
    if (rows > Event.MAX_SEQ / Limits.PARTS) {
      throw new BadEvent("the manifest counts more rows than a part can have");
    }
    boolean named = entry.name() != null;
    Destination part =
        Destination.of(
            feed,
            envelope.attempt(),
            named || entry.table() != null ? entry.table() : address.table(),
            named ? entry.name() : address.part());
    String table = feed.table(part.table()).reportedName();
    count(part.part(), table, null);
    parts.add(new Part(part.part(), table, rows, null, null, new Part.Declared(rows, null, null)));
    addTotals(table, part.part(), entry.totals());
  }

  private void addTotals(
      @Nullable String table, @Nullable String part, Map<String, BigDecimal> byField) {
    byField.forEach((field, total) -> {
      count(field, table, part);
      totals.add(new ControlTotal(table, part, field, total));
    });
  }

  /** Keeps the seal within one record, even if every character of it has to be escaped. */
  private void count(String name, @Nullable String table, @Nullable String part) {
    bytes += 300 + 6L * (name + table + part).length();
    if (bytes > Limits.RECORD_BYTES / 2) {
      throw new BadEvent("the manifest has too many parts and totals, or their names are too long");
    }
  }
}
