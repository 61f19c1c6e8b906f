package dev.ferry.console.api;

import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.report.Report;

/** Judges a run as the pipeline would, and sends nothing. */
@FunctionalInterface
public interface Checker {
  Report check(Feed feed, RunInput input);
}
