package dev.ferry.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Map;

/** What kind of fault a diagnostic reports. The labels are part of the contract. */
public enum Code {
  TYPE("type"),
  REQUIRED("required"),
  MINIMUM("minimum"),
  MAXIMUM("maximum"),
  MIN_LENGTH("minLength"),
  MAX_LENGTH("maxLength"),
  PATTERN("pattern"),
  ENUM("enum"),
  UNIQUE("unique"),
  PRIMARY_KEY("primaryKey"),
  FOREIGN_KEY("foreignKey"),
  RULE("rule"),

  MALFORMED("malformed"),
  ENCODING("encoding"),
  MISSING_HEADER("missing-header"),
  MISSING_COLUMN("missing-column"),
  UNKNOWN_COLUMN("unknown-column"),
  DUPLICATE_LABEL("duplicate-label"),
  MISSING_CELL("missing-cell"),
  EXTRA_CELL("extra-cell"),

  MISSING_PART("missing-part"),
  UNLISTED_PART("unlisted-part"),
  MISSING_ROWS("missing-rows"),
  ROW_COUNT("row-count"),
  BYTE_COUNT("byte-count"),
  CHECKSUM("checksum"),
  CONTROL_TOTAL("control-total"),

  DEADLINE("deadline"),
  CAPACITY("capacity"),
  RUN_MISSING("run-missing"),
  RUN_CONFLICT("run-conflict"),
  ROW_CONFLICT("row-conflict"),
  STALE_RUN("stale-run"),
  LATE_EVENTS("late-events"),
  BAD_EVENT("bad-event"),
  UNKNOWN_FEED("unknown-feed"),
  SOURCE("source"),
  STAGING_LOST("staging-lost"),
  PUBLISH_FAILED("publish-failed"),
  TARGET_FAILED("target-failed");

  private static final Map<String, Code> BY_LABEL =
      Arrays.stream(values()).collect(toMap(Code::toString, code -> code));

  private final String label;

  Code(String label) {
    this.label = label;
  }

  /** The code with this label. */
  public static Code of(String label) {
    return requireNonNull(BY_LABEL.get(label), () -> "no diagnostic code is called " + label);
  }

  @JsonValue
  @Override
  public String toString() {
    return label;
  }
}
