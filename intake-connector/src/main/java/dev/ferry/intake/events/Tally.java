package dev.ferry.intake.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.json.Json;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The bad events of one partition that no report has counted yet. It is committed as the metadata
 * of the partition's offset, so that a crash neither loses nor repeats a count.
 *
 * @param example what was wrong with the first
 */
record Tally(long badEvents, long unknownFeeds, long firstOffset, long lastOffset, String example) {
  private static final String FORMAT = "1:";

  /** Even if all is escaped, this fits the 4096 characters that brokers allow as metadata. */
  private static final int EXAMPLE_LENGTH = 300;

  static Tally of(long offset, BadEvent why) {
    int unknownFeeds = why.code() == Code.UNKNOWN_FEED ? 1 : 0;
    String example = Diagnostic.cut(String.valueOf(why.getMessage()), EXAMPLE_LENGTH);
    return new Tally(1 - unknownFeeds, unknownFeeds, offset, offset, example);
  }

  Tally plus(Tally later) {
    return new Tally(
        badEvents + later.badEvents,
        unknownFeeds + later.unknownFeeds,
        firstOffset,
        later.lastOffset,
        example);
  }

  Findings findings(String place) {
    List<Count> counts =
        Stream.of(
                new Count(Code.BAD_EVENT, null, null, badEvents),
                new Count(Code.UNKNOWN_FEED, null, null, unknownFeeds))
            .filter(count -> count.count() > 0)
            .toList();
    String message =
        place
            + ", offsets "
            + firstOffset
            + " to "
            + lastOffset
            + ": "
            + (badEvents + unknownFeeds)
            + " more could not be used; the first: "
            + example;
    return new Findings(
        counts, List.of(Diagnostic.of(Step.INTAKE, counts.getFirst().code(), message)));
  }

  String toMetadata() {
    return FORMAT + new String(Json.write(this), UTF_8);
  }

  static Optional<Tally> fromMetadata(String metadata) {
    return metadata.startsWith(FORMAT)
        ? Optional.of(Json.read(metadata.substring(FORMAT.length()).getBytes(UTF_8), Tally.class))
        : Optional.empty();
  }
}
