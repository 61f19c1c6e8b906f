package dev.ferry.cli.check;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.normalizer.ChunkNormalizer;
import dev.ferry.report.Report;
import dev.ferry.validator.Observer;
import dev.ferry.validator.Validator;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.StagedChunk;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Judges one run as the pipeline would, short of what only the ledger knows. The reader, the
 * normalizer and the validator each have a thread.
 */
public final class LocalCheck {
  private final Feed feed;
  private final Observer observer;
  private final Consumer<StagedChunk> rows;

  /**
   * Both listeners are called on the thread that calls {@link #check}.
   *
   * @param rows takes the rows in order, which count for nothing unless the report is valid
   */
  public LocalCheck(Feed feed, Observer observer, Consumer<StagedChunk> rows) {
    this.feed = feed;
    this.observer = observer;
    this.rows = rows;
  }

  /** The input's report. {@code everyFault}, if given, gets more than a report can hold. */
  public static Report of(Feed feed, RunInput input, @Nullable ErrorsCsv everyFault) {
    return new LocalCheck(feed, FaultListing.into(everyFault), chunk -> {}).check(input);
  }

  /** Reads the input and returns its report, valid or rejected. */
  public Report check(RunInput input) {
    Clock clock = Clock.systemUTC();
    // A run ID may have to wait for the files' hashes, so it is asked for last.
    Attempt attempt = new Attempt(feed.name(), "check", "1");
    Envelope envelope = new Envelope(attempt, feed.version(), input.origin(), clock.instant());
    List<Report> reports = new ArrayList<>();
    Consumer<Message> results =
        message -> {
          if (message instanceof StagedChunk chunk) {
            rows.accept(chunk);
          } else if (message instanceof Verdict verdict) {
            reports.add(verdict.report());
          }
        };
    try (SpillStore store = new SpillStore();
        Pipe raw = new Pipe("reader", out -> out.accept(input.read(envelope, out::accept)));
        Pipe typed = new Pipe("normalizer", out -> normalize(raw, out))) {
      Validator validator =
          new Validator(store, FeedVersions.of(feed), name -> false, clock, observer);
      // A run over capacity has its report before it is read to the end.
      while (reports.isEmpty()) {
        if (!validator.work(results) && reports.isEmpty()) {
          validator.accept(typed.next(), results);
        }
      }
    }
    return reports.getFirst().toBuilder().run(input.run()).decidedAt(clock.instant()).build();
  }

  private void normalize(Pipe raw, Consumer<Message> out) {
    ChunkNormalizer normalizer =
        observer.wantsEverything()
            ? ChunkNormalizer.describingEveryFault()
            : ChunkNormalizer.forReports();
    Message message = raw.next();
    for (; message instanceof RawChunk chunk; message = raw.next()) {
      normalizer.normalize(feed, chunk, out);
    }
    out.accept(message);
  }
}
