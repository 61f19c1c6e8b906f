package dev.ferry.intake.folder;

import dev.ferry.feeds.FolderSource;
import dev.ferry.feeds.FolderSource.Ready;
import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Proof;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.intake.manifests.BagIt;
import dev.ferry.intake.manifests.FileNames;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Step;
import dev.ferry.wire.Limits;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Says what a delivery still lacks, by the feed's {@code ready} setting. */
final class Readiness {
  /**
   * How long files must lie still when the supplier's signal cannot be taken at its word: data was
   * written after it, or does not match it.
   */
  static final Duration SETTLE = Duration.ofSeconds(10);

  private static final String NO_MANIFEST = "no manifest or checksum came for this";

  private final FolderSource source;
  private final Path folder;

  Readiness(FolderSource source, Path folder) {
    this.source = source;
    this.folder = folder;
  }

  static boolean isSettled(Drop drop, Instant now) {
    return !now.isBefore(drop.stillSince().plus(SETTLE));
  }

  /** What names and times show to be lacking; no file is opened. */
  List<Diagnostic> lacksOnSight(Drop drop, Instant now) {
    List<Item> unfinished =
        drop.items().stream().filter(item -> item.kind() == FileKind.UNFINISHED).toList();
    if (!unfinished.isEmpty()) {
      return unfinished.stream()
          .map(item -> lack(item.finalName(), item.name() + " was not renamed to this"))
          .toList();
    }
    if (source.runPattern() != null && drop.run() == null) {
      return forEachItem(drop, "runPattern finds no run ID in this name");
    }
    boolean settled = isSettled(drop, now);
    boolean seenGrowing =
        drop.items().stream().anyMatch(item -> item.stillSince().isAfter(item.firstSeen()));
    return switch (source.ready()) {
      case MANIFEST -> mayHoldManifest(drop) ? List.of() : forEachItem(drop, NO_MANIFEST);
      case MARKER -> lacksMarkers(drop, settled);
      case RENAME -> seenGrowing && !settled ? stillWritten(drop) : List.of();
      case QUIET ->
          now.isBefore(drop.stillSince().plus(source.quiet())) ? stillWritten(drop) : List.of();
    };
  }

  /** What the files' content shows to be lacking. */
  List<Diagnostic> lacksOnReading(Drop drop, Proof proof, boolean settled) {
    if (source.ready() != Ready.MANIFEST || !proof.missing().isEmpty()) {
      return proof.missing();
    }
    Instant manifestWritten = lastChange(drop, Readiness::isManifest);
    boolean manifestCameLast =
        !lastChange(drop, name -> FileKind.of(name).holdsRows()).isAfter(manifestWritten);
    List<Diagnostic> doubts = proof.doubts();
    if (!doubts.isEmpty()) {
      // Nothing more is coming, so the supplier gets the full report now, not at the deadline.
      return manifestCameLast && settled ? List.of() : doubts;
    }
    List<String> unlisted = proof.unlisted();
    if (!unlisted.isEmpty()) {
      return unlisted.stream().map(name -> lack(name, NO_MANIFEST)).toList();
    }
    boolean moreMayFollow = drop.ownFolder().isPresent() && !proof.listsEveryFile();
    boolean trusted = !moreMayFollow && (proof.pinsEveryFile() || manifestCameLast);
    return trusted || settled ? List.of() : stillWritten(drop);
  }

  private List<Diagnostic> lacksMarkers(Drop drop, boolean settled) {
    Markers markers = new Markers(folder, drop);
    List<String> unmarked = markers.unmarked();
    if (!unmarked.isEmpty()) {
      return unmarked.stream()
          .map(name ->
              lack(
                  name,
                  "no marker, such as "
                      + FileNames.lastOf(name)
                      + ".done or _SUCCESS, came for this"))
          .toList();
    }
    return markers.leaveDoubt() && !settled ? stillWritten(drop) : List.of();
  }

  private static boolean mayHoldManifest(Drop drop) {
    return drop.files().keySet().stream()
        .map(Item::nameOf)
        .anyMatch(name -> isManifest(name) || FileKind.of(name) == FileKind.ARCHIVE);
  }

  private static boolean isManifest(String name) {
    return FileKind.of(name) == FileKind.MANIFEST || BagIt.marksBag(name);
  }

  private static Instant lastChange(Drop drop, Predicate<String> names) {
    Map<Path, Stamp> files = drop.files();
    files.keySet().removeIf(path -> !names.test(Item.nameOf(path)));
    return Item.lastChangeOf(files.values());
  }

  private static List<Diagnostic> stillWritten(Drop drop) {
    return forEachItem(drop, "the delivery was still being written");
  }

  private static List<Diagnostic> forEachItem(Drop drop, String message) {
    return drop.items().stream().map(item -> lack(item.name(), message)).toList();
  }

  static Diagnostic lack(String name, String message) {
    return Diagnostic.of(Step.INTAKE, Code.MISSING_PART, message)
        .inPart(Diagnostic.cut(name, Limits.NAME_LENGTH));
  }
}
