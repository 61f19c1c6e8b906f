package dev.ferry.wire;

import dev.ferry.report.Report;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A value on an internal topic. A stage passes on the kinds that are not meant for it. */
public sealed interface Message {

  /** The feed that it is about; none for a watermark. */
  default @Nullable String feed() {
    return switch (this) {
      case OfAttempt message -> message.envelope().attempt().feed();
      case Retraction retraction -> retraction.attempt().feed();
      case Verdict verdict -> verdict.report().feed();
      case Watermark _ -> null;
    };
  }

  /** A message about one attempt. */
  sealed interface OfAttempt extends Message permits Chunk, Seal {
    Envelope envelope();
  }

  /** Some rows of one part, in ascending position. */
  sealed interface Chunk extends OfAttempt permits RawChunk, TypedChunk, StagedChunk {
    String part();

    /** Empty in a feed of one table. */
    String table();

    Rows rows();
  }

  /**
   * Says that all that was appended to one partition of the events topic before {@code time} is
   * ahead of this message.
   *
   * @param sources how many partitions the events topic has
   */
  record Watermark(int source, int sources, Instant time) implements Message {}

  /** Asks the writer to withdraw an accepted run; the request is an attempt of its own. */
  record Retraction(Attempt attempt, String reason, @Nullable String submitter, Instant receivedAt)
      implements Message {}

  /**
   * The validator's last word on an attempt, or an alert for the writer to pass on.
   *
   * @param report {@code valid} or {@code rejected}, {@code failed} for an alert, or {@code open}
   * @param listed the attempt was reported as open, so its listing has to be removed
   * @param alerted {@code late-events} has been raised for these events already
   * @param window tells this attempt's staged chunks from those of an earlier, repeated one
   */
  record Verdict(Report report, long window, boolean listed, boolean alerted, Submission submission)
      implements Message {

    /** A report that has no staged rows behind it. */
    public static Verdict of(Report report) {
      return new Verdict(report, 0, false, false, Submission.by(null));
    }

    public Attempt attempt() {
      return new Attempt(report.feed(), report.run(), report.attempt());
    }
  }
}
