/**
 * The last stage: publishes a valid run's rows and its report in one transaction, or only the
 * report of any other. It alone writes the ledger.
 */
@NullMarked
package dev.ferry.writer;

import org.jspecify.annotations.NullMarked;
