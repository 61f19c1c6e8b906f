package dev.ferry.writer.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What later decisions need to know of an accepted run.
 *
 * @param place its position in the feed's history; a correction has that of the run it replaced
 * @param asOf the manifest's, or else the run's arrival
 * @param withdrawal how it left the history, in words, if it did
 */
record AcceptedRun(
    String run,
    String digest,
    long rows,
    long place,
    Instant asOf,
    @Nullable String supersedes,
    @Nullable String withdrawal) {

  AcceptedRun withdrawn(String how) {
    return new AcceptedRun(run, digest, rows, place, asOf, supersedes, how);
  }
}
