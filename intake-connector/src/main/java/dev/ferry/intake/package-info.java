/** Turns deliveries, pulls and events into chunks, and sends them down the pipeline. */
@NullMarked
package dev.ferry.intake;

import org.jspecify.annotations.NullMarked;
