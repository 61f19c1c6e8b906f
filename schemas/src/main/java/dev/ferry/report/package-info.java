/** The report: one JSON document that says what became of an attempt, and why. */
@NullMarked
package dev.ferry.report;

import org.jspecify.annotations.NullMarked;
