package dev.ferry.client;

import static java.util.Objects.requireNonNull;

import dev.ferry.report.Report;
import java.util.Optional;

/** One step in a feed's history: a run is added, corrected or withdrawn. */
public sealed interface Change {

  /** The ledger's entry for this step. */
  Report report();

  /** The step's place in its feed, from 1 and with no gaps. Store it to resume after it. */
  default long sequence() {
    return requireNonNull(report().sequence());
  }

  /** The ID of the run whose rows no longer count, if this step withdraws one. */
  Optional<String> withdrawnRun();

  /** A new run, which follows all before it. */
  record Acceptance(Report report) implements Change {
    @Override
    public Optional<String> withdrawnRun() {
      return Optional.empty();
    }
  }

  /** A run that takes the place of an earlier one. */
  record Correction(Report report) implements Change {
    @Override
    public Optional<String> withdrawnRun() {
      return Optional.of(requireNonNull(report.supersedes()));
    }
  }

  /** An earlier run is withdrawn, and nothing takes its place. It has no rows. */
  record Retraction(Report report) implements Change {
    @Override
    public Optional<String> withdrawnRun() {
      return Optional.of(report.run());
    }
  }

  /** The step that a report records; empty for those that change nothing, such as rejections. */
  static Optional<Change> of(Report report) {
    return switch (report.status()) {
      case ACCEPTED ->
          Optional.of(
              report.supersedes() == null ? new Acceptance(report) : new Correction(report));
      case RETRACTED -> Optional.of(new Retraction(report));
      default -> Optional.empty();
    };
  }
}
