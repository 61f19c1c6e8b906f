/**
 * Finds the rows in a file, whatever its format. Readers know about structure only: trimming and
 * typing are left to the normalizer.
 */
@NullMarked
package dev.ferry.intake.readers;

import org.jspecify.annotations.NullMarked;
