package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What became of an attempt. */
public enum Status {
  /** Every row is published. */
  ACCEPTED,
  /** No row is published. */
  REJECTED,
  /** This content was accepted before, so nothing is published again. */
  DUPLICATE,
  /** A check found no fault; nothing was sent. */
  VALID,
  /** Still waiting for rows or for its manifest. */
  OPEN,
  /** An accepted run is withdrawn from the feed's history. */
  RETRACTED,
  /** An alert that changes no outcome. */
  FAILED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
