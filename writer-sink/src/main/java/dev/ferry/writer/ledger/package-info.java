/** What the ledger says so far, and the decisions that follow from it. No Kafka in here. */
@NullMarked
package dev.ferry.writer.ledger;

import org.jspecify.annotations.NullMarked;
