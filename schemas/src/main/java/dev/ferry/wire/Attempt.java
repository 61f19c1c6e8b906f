package dev.ferry.wire;

import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

/** One delivery of a run. Attempts never mix. */
public record Attempt(String feed, String run, String id) {

  /** Why this text cannot be a run or attempt ID, if it cannot. */
  public static Optional<String> problemWithId(String id) {
    if (id.isBlank()) {
      return Optional.of("is empty");
    }
    if (id.length() > Limits.ID_LENGTH) {
      return Optional.of("is longer than " + Limits.ID_LENGTH + " characters");
    }
    if (id.codePoints().anyMatch(c -> Character.isISOControl(c) || isLoneSurrogate(c))) {
      return Optional.of("holds a character that is not printable");
    }
    return Optional.empty();
  }

  /** An attempt with an ID that no other has. */
  public static Attempt fresh(String feed, String run) {
    UUID random = UUID.randomUUID();
    return new Attempt(feed, run, HexFormat.of().toHexDigits(random.getLeastSignificantBits()));
  }

  /** Identifies the attempt in a store or topic; IDs hold no control characters. */
  public String key() {
    return feed + '\n' + run + '\n' + id;
  }

  public ReportBuilder report(Status status) {
    return Report.builder(feed, run, id, status);
  }

  private static boolean isLoneSurrogate(int codePoint) {
    return Character.getType(codePoint) == Character.SURROGATE;
  }
}
