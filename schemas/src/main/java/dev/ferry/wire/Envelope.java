package dev.ferry.wire;

import static java.util.Objects.requireNonNull;

import dev.ferry.report.Origin;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What every message of an attempt carries.
 *
 * @param feedVersion set by intake for files and pulls, and by the normalizer for events
 * @param receivedAt for events, when the broker appended them; else when the read began
 */
public record Envelope(
    Attempt attempt, @Nullable String feedVersion, Origin origin, Instant receivedAt) {

  public Envelope pinnedTo(String version) {
    return new Envelope(attempt, version, origin, receivedAt);
  }

  /** The feed version, which every message has once it is past the normalizer. */
  public String pinnedVersion() {
    return requireNonNull(feedVersion, "the attempt is not pinned to a feed version");
  }
}
