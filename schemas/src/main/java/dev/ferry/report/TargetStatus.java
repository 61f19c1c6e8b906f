package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far a database has come along its feed's history, as last seen by the stage that fills it.
 *
 * @param sequence the last run or retraction that the database has; 0 for none
 * @param latest the feed's last sequence number at the time
 * @param problem why the last attempt failed
 * @param alerted the sequence number for which {@code target-failed} was last raised; 0 for none
 */
public record TargetStatus(
    String feed,
    String target,
    State state,
    long sequence,
    long latest,
    @Nullable String problem,
    long alerted,
    Instant at) {

  /** What a target is doing. */
  public enum State {
    /** It has every run. */
    CURRENT,
    LOADING,
    /** The database is down or busy, and is tried again. */
    RETRYING,
    /** The database refuses a run, and later ones wait behind it. */
    HELD;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Its key on the topic. */
  public static String key(String feed, String target) {
    return feed + "/" + target;
  }
}
