package dev.ferry.normalizer;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.state.EventTime;
import dev.ferry.state.ExpiringEntries;
import dev.ferry.state.Store;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message.Watermark;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Holds each attempt to the version that its feed had at the attempt's first message. */
final class Pins {
  /** A pin outlives its attempt's deadline by at least this much, and is renewed this seldom. */
  static final Duration MARGIN = Duration.ofSeconds(10);

  private record Pin(String version, Instant renewedAt) {
    static Pin parse(String text) {
      String[] words = text.split(" ");
      return new Pin(words[0], Instant.ofEpochMilli(Long.parseLong(words[1])));
    }

    String text() {
      return version + " " + renewedAt.toEpochMilli();
    }
  }

  private final FeedVersions feeds;
  private final ExpiringEntries entries;
  private final EventTime time;

  Pins(Store store, FeedVersions feeds) {
    this.feeds = feeds;
    entries = new ExpiringEntries(store, "pins-1");
    time = new EventTime(store);
  }

  /** Empty if the feed was never deployed. */
  Optional<Feed> feedOf(Envelope envelope) {
    String key = envelope.attempt().key();
    Instant heardAt = Collections.max(List.of(envelope.receivedAt(), time.now()));
    Pin pin = entries.get(key).map(Pin::parse).orElse(null);
    Optional<Feed> feed =
        pin == null
            ? feeds.current(envelope.attempt().feed())
            : Optional.of(feeds.version(pin.version));
    if (feed.isPresent() && (pin == null || heardAt.isAfter(pin.renewedAt.plus(MARGIN)))) {
      Duration life = feed.get().manifest().deadline().plus(MARGIN.multipliedBy(2));
      entries.put(key, new Pin(feed.get().version(), heardAt).text(), heardAt.plus(life));
    }
    return feed;
  }

  void advance(Watermark watermark) {
    time.advance(watermark);
    entries.sweep(time.now());
  }
}
