package dev.ferry.intake.manifests;

import dev.ferry.wire.Submission;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a supplier vouches for, in whichever convention it was written.
 *
 * @param entries in the order of publishing
 * @param totals by field, over the whole run
 */
public record Manifest(
    List<Entry> entries,
    List<Sum> sums,
    Map<String, BigDecimal> totals,
    About about,
    List<String> notes) {

  /**
   * The claims about one file or part.
   *
   * @param name as written; null where the manifest speaks of one part and does not name it
   * @param countsHeader {@code rows} includes the header line, where the file has one
   */
  public record Entry(
      @Nullable String name,
      @Nullable String table,
      @Nullable Long rows,
      boolean countsHeader,
      @Nullable Long bytes,
      List<Checksum> checksums,
      Map<String, BigDecimal> totals) {

    static Entry of(@Nullable String name, Checksum... checksums) {
      return new Entry(name, null, null, false, null, List.of(checksums), Map.of());
    }
  }

  /** What several listed files add up to. */
  public record Sum(
      List<String> names, @Nullable Long rows, boolean countsHeaders, @Nullable Long bytes) {}

  /** What a manifest says about the run itself. */
  public record About(
      @Nullable String run,
      @Nullable Instant asOf,
      @Nullable String supersedes,
      @Nullable String reason) {
    public static final About NOTHING = new About(null, null, null, null);

    /** The submission, with what its sender left out filled in from the manifest. */
    public Submission complete(Submission given, boolean runIdDerived) {
      return new Submission(
          given.submitter(),
          given.asOf() != null ? given.asOf() : asOf,
          given.supersedes() != null ? given.supersedes() : supersedes,
          given.reason() != null ? given.reason() : reason,
          runIdDerived,
          given.allowShrink(),
          given.cursor());
    }
  }

  static Manifest of(List<Entry> entries, List<Sum> sums, List<String> notes) {
    return new Manifest(
        List.copyOf(entries), List.copyOf(sums), Map.of(), About.NOTHING, List.copyOf(notes));
  }
}
