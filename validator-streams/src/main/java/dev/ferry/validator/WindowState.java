package dev.ferry.validator;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ferry.report.Findings;
import dev.ferry.validator.keys.KeyBlocks;
import dev.ferry.wire.Envelope;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The small, often rewritten part of a window. It is stored as JSON, so its names are a format. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class WindowState {

  /** OPEN to CHECKING when whole, or when it is refused; then CLEARING, once it has its verdict. */
  enum Phase {
    OPEN,
    CHECKING,
    CLEARING
  }

  final long id;
  final Envelope envelope;

  /** The attempt has closed before: these are stray events, or the whole run sent again. */
  final boolean repeat;

  /** It is a repeat for which {@code late-events} has been raised. */
  boolean alerted;

  Phase phase = Phase.OPEN;

  /** Its place in the feed's queue of work, or 0 if it has none to do. */
  long ticket;

  long bytes;
  boolean faulty;

  /** Why it was closed before it was whole, if it was. */
  @Nullable Findings refusal;

  Map<Integer, KeyBlocks.Size> keySets = new TreeMap<>();
  int keyPassesDone;
  long findingsStored;
  long rowFaultsKept;

  /** How much had arrived when it was last listed as open; 0 if it never was. */
  long listing;

  @JsonCreator
  WindowState(
      @JsonProperty("id") long id,
      @JsonProperty("envelope") Envelope envelope,
      @JsonProperty("repeat") boolean repeat) {
    this.id = id;
    this.envelope = envelope;
    this.repeat = repeat;
  }
}
