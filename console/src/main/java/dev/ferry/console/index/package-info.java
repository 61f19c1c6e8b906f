/** What the console knows of runs: a small summary of each report, kept current from Kafka. */
@NullMarked
package dev.ferry.console.index;

import org.jspecify.annotations.NullMarked;
