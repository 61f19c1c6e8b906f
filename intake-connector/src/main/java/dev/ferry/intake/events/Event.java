package dev.ferry.intake.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.wire.Limits;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one event says, filled in by a reader in whatever order its keys come. */
final class Event {
  /** Far above any capacity, and far enough below overflow for every later sum. */
  static final long MAX_SEQ = 1L << 53;

  /** The keys that mean something; others are passed over. */
  enum Key {
    FEED,
    RUN,
    ATTEMPT,
    TABLE,
    PART,
    SEQ,
    ROW,
    ROWS,
    COLUMNS,
    MANIFEST;

    private static final Map<String, Key> BY_NAME = new HashMap<>();

    static {
      for (Key key : values()) {
        BY_NAME.put(key.toString(), key);
      }
    }

    static @Nullable Key named(String name) {
      return BY_NAME.get(name);
    }

    /** Refuses the event unless the key's value has the right type. */
    void require(boolean rightType) {
      if (!rightType) {
        throw new BadEvent("`" + this + "` must be " + expected());
      }
    }

    private String expected() {
      return switch (this) {
        case FEED, RUN, ATTEMPT, TABLE, PART -> "text or a whole number";
        case SEQ -> "a whole number that counts a part's rows from 1";
        case ROW, MANIFEST -> "an object";
        case ROWS -> "an array";
        case COLUMNS -> "up to " + Limits.COLUMNS + " different names, and come before `rows`";
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private int seen;
  private boolean whollyRead;
  private @Nullable String feed;
  private @Nullable String run;
  private @Nullable String attempt;
  private @Nullable String table;
  private @Nullable String part;
  private long seq;
  private @Nullable JsonNode manifest;

  /** Notes that the event has a value, other than null, for this key. */
  void found(Key key) {
    if (has(key)) {
      throw new BadEvent("the event has `" + key + "` twice");
    }
    seen |= 1 << key.ordinal();
  }

  boolean has(Key key) {
    return (seen & 1 << key.ordinal()) != 0;
  }

  void setName(Key key, String name) {
    switch (key) {
      case FEED -> feed = name;
      case RUN -> run = name;
      case ATTEMPT -> attempt = name;
      case TABLE -> table = name;
      case PART -> part = name;
      default -> throw new IllegalArgumentException(key + " is not a name");
    }
  }

  void setSeq(long seq) {
    this.seq = seq;
  }

  void setManifest(JsonNode json) {
    manifest = json;
  }

  /** Checks that the keys go together, once all are read. */
  void checkShape() {
    whollyRead = true;
    boolean hasRows = has(Key.ROW) || has(Key.ROWS);
    if (has(Key.ROW) && has(Key.ROWS)) {
      throw new BadEvent("the event has both `row` and `rows`");
    }
    if (!hasRows && manifest == null) {
      throw new BadEvent("the event has no `row`, `rows` or `manifest`");
    }
    if (hasRows && (seq < 1 || seq > MAX_SEQ)) {
      throw new BadEvent("rows need a `seq`: a whole number that counts a part's rows from 1");
    }
  }

  Address address() {
    // The part of a broken event that was never read might have named another attempt.
    return new Address(feed, run, attempt == null && !whollyRead ? "" : attempt, table, part);
  }

  long seq() {
    return seq;
  }

  @Nullable JsonNode manifest() {
    return manifest;
  }
}
