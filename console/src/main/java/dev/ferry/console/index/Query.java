package dev.ferry.console.index;

import dev.ferry.report.Code;
import dev.ferry.report.Status;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which reports to list. Null, or no status, means any.
 *
 * @param run also matches the corrections of this run
 * @param text found, in any case, in the run ID, the first file's name, or a fault's field or rule
 * @param after the last report of the page before
 */
public record Query(
    @Nullable String feed,
    @Nullable String run,
    Set<Status> statuses,
    @Nullable Code code,
    @Nullable String text,
    @Nullable ReportId after,
    int limit) {

  public Query {
    text = text == null ? null : text.strip().toLowerCase(Locale.ROOT);
  }

  /** Every report of one run. */
  public static Query ofRun(String feed, String run) {
    return new Query(feed, run, Set.of(), null, null, null, Integer.MAX_VALUE);
  }

  boolean matches(Summary report) {
    return (feed == null || feed.equals(report.feed()))
        && (run == null || run.equals(report.run()) || run.equals(report.supersedes()))
        && (statuses.isEmpty() || statuses.contains(report.status()))
        && (code == null || report.has(code))
        && (text == null || mentions(report, text));
  }

  private static boolean mentions(Summary report, String text) {
    return contains(report.run(), text)
        || contains(report.file(), text)
        || report.counts().stream()
            .anyMatch(count -> contains(count.field(), text) || contains(count.rule(), text));
  }

  private static boolean contains(@Nullable String whole, String part) {
    return whole != null && whole.toLowerCase(Locale.ROOT).contains(part);
  }
}
