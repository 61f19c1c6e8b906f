/**
 * Keeps PostgreSQL tables equal to a feed's corrected history.
 *
 * <p>A table's position in the ledger is stored beside it and moves in the transaction that writes
 * the rows. So the database alone knows what it has taken, and any attempt can be repeated.
 */
@NullMarked
package dev.ferry.postgres;

import org.jspecify.annotations.NullMarked;
