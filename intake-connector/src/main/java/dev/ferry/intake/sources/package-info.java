/** Runs each deployed feed's source, in the one process that owns the feed. */
@NullMarked
package dev.ferry.intake.sources;

import org.jspecify.annotations.NullMarked;
