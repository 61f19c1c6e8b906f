package dev.ferry.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a run means to those who read it. */
public enum Mode {
  /** Its rows are added to those before. */
  APPEND,
  /** Each row replaces the stored row with the same key. */
  UPSERT,
  /** Its rows are the whole data set. */
  REPLACE;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
