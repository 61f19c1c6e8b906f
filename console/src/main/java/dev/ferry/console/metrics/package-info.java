/** {@code GET /metrics}: every process tells of the stages, and the console of the runs too. */
@NullMarked
package dev.ferry.console.metrics;

import org.jspecify.annotations.NullMarked;
