package dev.ferry.intake.pulls;

import dev.ferry.feeds.PullCursor;
import dev.ferry.intake.pulls.extract.Extracted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an incremental pull read, and how far that lets its cursor move.
 *
 * @param rows all that the source gave
 * @param keys the rows that are left once each key has only its newest version
 * @param repeats the rows that came again unchanged
 * @param newest the greatest cursor of any row, or {@link Version#NO_CURSOR}
 * @param oldestReplaced the least cursor of a row that was dropped, if any was
 */
record Increment(long rows, long keys, long repeats, long newest, long oldestReplaced) {

  /** Where the next pull starts; null while no row has ever had a cursor. */
  record Advance(@Nullable Long cursor, List<String> notes) {}

  /**
   * A source may count keys or versions, and may grow while it is read. But a row that shifted onto
   * the next page and came twice must not stand in for one that never came.
   */
  boolean meetsTotalOf(Extracted source) {
    Extracted.Total total = source.total();
    return total == null
        || total.spans(keys)
        || total.spans(source.snapshot() ? rows : rows - repeats);
  }

  /**
   * Moves the cursor as far as it is sure that no row was passed over, and never backwards.
   *
   * @param from the cursor that the pull started from
   */
  Advance advance(PullCursor cursor, @Nullable Long from, Extracted source, Instant startedAt) {
    List<String> notes = new ArrayList<>();
    // Not past the pull's start: a row may have changed after its page was read.
    long next =
        Math.min(
            newest,
            cursor.type().at(startedAt, cursor.field().spelling().zone()).orElse(Long.MAX_VALUE));
    if (keys < rows) {
      notes.add("kept the newest version of each key: " + keys + " of " + rows + " rows");
      if (oldestReplaced < next && !cursor.stablePages() && !isProvenWhole(source)) {
        next = oldestReplaced;
        notes.add(
            "a key came twice, so rows may have shifted between pages, and the cursor stops at its"
                + " older version; if this API's pages never shift, set `stablePages: true`");
      }
    }
    boolean stays = next == Version.NO_CURSOR || (from != null && next < from);
    return new Advance(stays ? from : Long.valueOf(next), notes);
  }

  private boolean isProvenWhole(Extracted source) {
    Extracted.Total total = source.total();
    return source.snapshot() || (total != null && keys >= total.greatest());
  }
}
