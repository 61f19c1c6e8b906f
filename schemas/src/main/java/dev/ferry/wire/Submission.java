package dev.ferry.wire;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the sender says about a run, beside its rows.
 *
 * @param runIdDerived nobody named the run, so its ID is made from its content
 * @param allowShrink lets a {@code replace} run through that {@code maxShrink} would stop
 */
public record Submission(
    @Nullable String submitter,
    @Nullable Instant asOf,
    @Nullable String supersedes,
    @Nullable String reason,
    boolean runIdDerived,
    boolean allowShrink,
    @Nullable CursorMove cursor) {

  /**
   * Moves a feed's cursor if the run is accepted. The writer refuses the run unless the ledger's
   * cursor is still {@code expected}, which fences a puller that was frozen and replaced.
   */
  public record CursorMove(@Nullable String expected, String next) {}

  public static Submission by(@Nullable String submitter) {
    return new Submission(submitter, null, null, null, false, false, null);
  }
}
