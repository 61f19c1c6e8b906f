package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How an attempt reached Ferry. */
public enum Origin {
  FILE,
  PULL,
  EVENTS;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
