package dev.ferry.postgres;

import dev.ferry.client.HistoryLostException;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Target;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Step;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Why an attempt on a target failed, in words that hold no secret and no sensitive value.
 *
 * @param passing whether it may end by itself, as an outage does
 * @param run the run that was refused, where that is known
 */
record Failure(boolean passing, Diagnostic diagnostic, @Nullable Report run) {
  private static final Logger LOG = LoggerFactory.getLogger(Failure.class);

  static Failure of(Exception error, Feed feed, Target target, Environment environment) {
    boolean passing;
    String cause = error.getMessage();
    if (error instanceof SQLException sql) {
      passing = SqlErrors.willPass(sql);
      cause = SqlErrors.describe(sql, feed);
    } else if (error instanceof Refusal
        || error instanceof HistoryLostException
        || error instanceof FeedException) {
      passing = false;
    } else {
      LOG.warn("Target {} of feed {} met an error", target.name(), feed.name(), error);
      passing = true;
      cause = error.toString();
    }
    Diagnostic diagnostic =
        Diagnostic.of(
            Step.TARGET,
            Code.TARGET_FAILED,
            environment.redact("target " + target.name() + ": " + cause));
    Refusal.Place place = error instanceof Refusal refusal ? refusal.place() : null;
    return place == null
        ? new Failure(passing, diagnostic, null)
        : new Failure(passing, place.locate(diagnostic), place.run());
  }

  /** One line, with the run, file, row and field where they are known. */
  String describe(String feed) {
    return diagnostic.describe(run == null ? feed : feed + ", run " + run.run());
  }
}
