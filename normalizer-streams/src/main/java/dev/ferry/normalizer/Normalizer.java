package dev.ferry.normalizer;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.state.StageCore;
import dev.ferry.state.Store;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Message.Watermark;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.Seal;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The normalizer of one partition: raw chunks in, typed chunks out. Its only state is the feed
 * version of each attempt that comes as events.
 */
public final class Normalizer implements StageCore {
  private final FeedVersions feeds;
  private final Pins pins;
  private final ChunkNormalizer chunks = ChunkNormalizer.forReports();

  public Normalizer(Store store, FeedVersions feeds) {
    this.feeds = feeds;
    pins = new Pins(store, feeds);
  }

  @Override
  public void accept(Message message, Consumer<Message> out) {
    switch (message) {
      case RawChunk chunk ->
          feedOf(chunk.envelope(), out).ifPresent(feed -> chunks.normalize(feed, chunk, out));
      case Seal seal ->
          feedOf(seal.envelope(), out).ifPresent(feed -> out.accept(seal.pinnedTo(feed.version())));
      case Watermark watermark -> {
        pins.advance(watermark);
        out.accept(watermark);
      }
      default -> out.accept(message);
    }
  }

  private Optional<Feed> feedOf(Envelope envelope, Consumer<Message> out) {
    if (envelope.feedVersion() != null) {
      return Optional.of(feeds.version(envelope.pinnedVersion()));
    }
    Optional<Feed> feed = pins.feedOf(envelope);
    if (feed.isEmpty()) {
      out.accept(unknownFeed(envelope));
    }
    return feed;
  }

  // Intake lets through only deployed feeds, so this takes a feeds topic that was emptied since.
  private static Verdict unknownFeed(Envelope envelope) {
    String message = "the feed is not deployed; run ferry apply, then send the run again";
    return Verdict.of(
        envelope
            .attempt()
            .report(Status.FAILED)
            .origin(envelope.origin())
            .receivedAt(envelope.receivedAt())
            .findings(Findings.of(Diagnostic.of(Step.NORMALIZE, Code.UNKNOWN_FEED, message)))
            .build());
  }
}
