package dev.ferry.feeds;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a supplier must vouch for, and how soon.
 *
 * @param deadline how long a run may stay open
 * @param required files with no manifest, checksum or trailer are rejected
 */
public record ManifestPolicy(Duration deadline, boolean required, @Nullable Trailer trailer) {
  public static final ManifestPolicy DEFAULTS =
      new ManifestPolicy(Duration.ofHours(1), false, null);

  /**
   * A last record that sums up its file. Columns count from 1.
   *
   * @param match a pattern that the trailer's first cell matches whole
   * @param countOffset how much larger the trailer's count is than the number of data rows
   * @param totals for each field that has a control total, the column that holds it
   */
  public record Trailer(
      String match, @Nullable Integer countColumn, int countOffset, Map<String, Integer> totals) {}
}
