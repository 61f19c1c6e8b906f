package dev.ferry.intake.folder;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FolderSource;
import dev.ferry.feeds.FolderSource.Ready;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Mode;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the whole deliveries of a drop folder one at a time, and files each once it is answered.
 */
final class Collector {
  private static final Logger LOG = LoggerFactory.getLogger(Collector.class);
  private static final Submission SUBMISSION = Submission.by("drop folder");

  /** A long backlog is broken off this often, for a new feed version or a stop. */
  private static final Duration LONGEST_ROUND = Duration.ofSeconds(1);

  /** What one look at the folder did and left. */
  record Round(boolean sent, boolean waiting, List<Path> waitingFolders) {}

  /** All that the reading of a delivery depends on, so that it is not hashed at every look. */
  private record State(Map<Path, Stamp> files, boolean settled) {}

  /** What to remember of a delivery that is about to be moved away. */
  private interface Note {
    void take(Drop drop) throws IOException;
  }

  private final Feed feed;
  private final FolderSource source;
  private final Path folder;
  private final Function<RunInput, Report> pipeline;
  private final Clock clock;
  private final @Nullable Pattern runPattern;
  private final Sightings sightings;
  private final Readiness readiness;
  private final Filing filing;
  private final Stalls stalls;
  private Set<State> lacking = new HashSet<>();

  Collector(
      Feed feed,
      FolderSource source,
      Path folder,
      Function<RunInput, Report> pipeline,
      Clock clock) {
    this.feed = feed;
    this.source = source;
    this.folder = folder;
    this.pipeline = pipeline;
    this.clock = clock;
    runPattern = source.runPattern() == null ? null : Pattern.compile(source.runPattern());
    sightings = new Sightings(folder);
    readiness = new Readiness(source, folder);
    filing = new Filing(folder);
    stalls = new Stalls(folder, source.ready());
  }

  Round collect() throws IOException {
    filing.finish();
    long end = System.nanoTime() + LONGEST_ROUND.toNanos();
    Instant now = clock.instant();
    List<Item> items = sightings.look(now);
    List<Drop> drops = Grouping.of(items, runPattern, feed.tables().size() > 1);
    Set<State> before = lacking;
    lacking = new HashSet<>();
    boolean sent = false;
    for (Drop drop : drops) {
      if (sent && System.nanoTime() - end > 0) {
        break;
      } else if (sendIfDue(drop, now, before)) {
        sent = true;
      } else if (holdsBackLaterOnes(drop)) {
        break;
      }
    }
    return new Round(
        sent, !drops.isEmpty(), items.stream().filter(Item::isFolder).map(Item::path).toList());
  }

  /** Without run IDs, appends have no order that a stray file could upset. */
  private boolean holdsBackLaterOnes(Drop drop) {
    boolean ordered = runPattern != null ? drop.run() != null : feed.mode() != Mode.APPEND;
    return ordered && (drop.hasData() || source.ready() == Ready.MANIFEST);
  }

  private boolean sendIfDue(Drop drop, Instant now, Set<State> before) throws IOException {
    boolean overdue =
        !now.isBefore(drop.stillSince().plus(source.quiet()).plus(feed.manifest().deadline()));
    State state = new State(drop.files(), Readiness.isSettled(drop, now));
    List<Diagnostic> lacks = readiness.lacksOnSight(drop, now);
    if (!overdue && !lacks.isEmpty()) {
      return false;
    } else if (!overdue && before.contains(state)) {
      lacking.add(state);
      return false;
    }
    try (Delivery delivery = open(drop)) {
      if (lacks.isEmpty()) {
        lacks = readiness.lacksOnReading(drop, delivery.proof(), state.settled());
      }
      if (!lacks.isEmpty() && !overdue) {
        lacking.add(state);
        return false;
      }
      if (lacks.isEmpty() && !Sightings.isUnchanged(drop)) {
        return false;
      }
      if (lacks.isEmpty()) {
        sendWhole(drop, delivery);
      } else {
        file(drop, Incomplete.overdue(delivery.run(), lacks, SUBMISSION), stalls::noteStalled);
      }
      return true;
    }
  }

  /** It looks whole, but so does the rest of a delivery whose first files were moved away. */
  private void sendWhole(Drop drop, Delivery delivery) throws IOException {
    List<Diagnostic> gone = stalls.goneFrom(drop);
    if (gone.isEmpty() || delivery.proof().listsEveryFile()) {
      file(drop, delivery, _ -> {});
    } else {
      file(drop, new Incomplete(delivery.run(), gone, SUBMISSION), stalls::noteRemainder);
    }
  }

  private Delivery open(Drop drop) {
    Path root = drop.ownFolder().orElse(folder);
    List<Path> files =
        drop.files().keySet().stream().filter(file -> file.startsWith(root)).toList();
    return Delivery.within(feed, root, files, drop.run(), SUBMISSION);
  }

  private void file(Drop drop, RunInput input, Note ifRejected) throws IOException {
    Report report = pipeline.apply(input);
    LOG.info("Run {} of feed {} from its folder: {}", report.run(), feed.name(), report.status());
    if (report.status() == Status.FAILED) {
      throw new IOException(
          "run " + report.run() + " has no outcome yet, so its files stay where they are");
    }
    boolean unchanged = Sightings.isUnchanged(drop);
    // A supplier who is putting a rejected delivery right needs the rest of it to stay.
    if (unchanged || report.status() != Status.REJECTED) {
      // Before the move, so that no crash can leave the files gone and forgotten.
      if (report.status() == Status.REJECTED) {
        ifRejected.take(drop);
      } else {
        stalls.forget(drop);
      }
      filing.begin(drop.files(), report);
      filing.finish();
    }
    if (unchanged) {
      sightings.forget(drop);
    } else {
      sightings.restart(drop, clock.instant());
    }
  }
}
