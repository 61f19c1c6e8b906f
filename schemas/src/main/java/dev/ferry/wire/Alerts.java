package dev.ferry.wire;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import org.jspecify.annotations.Nullable;

/** Reports that change no outcome, where more than one stage may raise them. */
public final class Alerts {
  private Alerts() {}

  public static Report lateEvents(Attempt attempt, @Nullable String owner) {
    String message =
        "attempt %s of run %s was already rejected, so these events are dropped. To send the run again, raise attempt"
            .formatted(attempt.id(), attempt.run());
    return attempt
        .report(Status.FAILED)
        .owner(owner)
        .origin(Origin.EVENTS)
        .findings(Findings.of(Diagnostic.of(Step.VALIDATE, Code.LATE_EVENTS, message)))
        .build();
  }
}
