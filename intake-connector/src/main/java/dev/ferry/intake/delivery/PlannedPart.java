package dev.ferry.intake.delivery;

import dev.ferry.feeds.Table;

/** One table's rows in one file. */
record PlannedPart(String name, DeliveredFile file, Table table) {

  /** Whether a claim about this part's file speaks of this part. */
  boolean isMeantBy(Claim claim) {
    return claim.table() == null || table.name().isEmpty() || table.name().equals(claim.table());
  }
}
