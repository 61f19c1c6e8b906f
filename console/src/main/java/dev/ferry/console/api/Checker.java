package dev.ferry.console.api;

import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Report;
import org.jspecify.annotations.Nullable;

/** Judges a run as the pipeline would, and sends nothing. */
@FunctionalInterface
public interface Checker {
  /** {@code everyFault}, if given, gets all faults and warnings, where a report has the first. */
  Report check(Feed feed, RunInput input, @Nullable ErrorsCsv everyFault);
}
