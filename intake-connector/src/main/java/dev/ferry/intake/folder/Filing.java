package dev.ferry.intake.folder;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.json.Json;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Moves an answered delivery to a new folder under {@code accepted/} or {@code rejected/}. The move
 * is written down first and finished after a crash, since half of a delivery could pass for a new
 * one.
 */
final class Filing {
  static final String ACCEPTED = "accepted";
  static final String REJECTED = "rejected";

  private static final String JOURNAL = ".ferry-move.json";
  private static final int VERSION = 1;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /**
   * A move that is under way.
   *
   * @param files by relative URI, which keeps a name's bytes in any locale
   */
  record Move(int version, Report report, Map<String, Stamp> files) implements OwnFiles.Versioned {}

  private final Path folder;
  private final Path journal;

  /** The folder's path must be real. */
  Filing(Path folder) {
    this.folder = folder;
    journal = folder.resolve(JOURNAL);
  }

  /** Writes down that these files are to move; {@link #finish} moves them. */
  void begin(Map<Path, Stamp> files, Report report) throws IOException {
    int start = folder.toUri().toString().length();
    Map<String, Stamp> byUri = new TreeMap<>();
    files.forEach((file, stamp) -> byUri.put(file.toUri().toString().substring(start), stamp));
    OwnFiles.writeWhole(journal, Json.write(new Move(VERSION, report, byUri)));
  }

  /** Carries out the move that is written down, if any. It may be repeated from any point. */
  void finish() throws IOException {
    Move move =
        OwnFiles.read(journal, Move.class, VERSION, "move the files that it names").orElse(null);
    if (move == null) {
      return;
    }
    Path destination = createInside(destinationOf(move.report()));
    byte[] report = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(move.report());
    Set<Path> emptied = new TreeSet<>(Comparator.reverseOrder());
    for (Map.Entry<String, Stamp> entry : move.files().entrySet()) {
      Path file = Path.of(URI.create(folder.toUri() + entry.getKey())).normalize();
      if (!file.startsWith(folder) || file.equals(folder)) {
        throw new IOException(journal + " names a file outside its folder");
      }
      moveIfSame(file, destination.resolve(folder.relativize(file)), entry.getValue());
      for (Path above = parentOf(file); !above.equals(folder); above = parentOf(above)) {
        emptied.add(above);
      }
    }
    for (Path directory : emptied) {
      deleteIfEmpty(directory);
    }
    OwnFiles.writeWhole(destination.resolve(FileKind.REPORT_FILE), report);
    OwnFiles.sync(folder);
    Files.deleteIfExists(journal);
  }

  /** No two attempts share a folder, so nothing is overwritten. */
  private Path destinationOf(Report report) {
    Instant time = requireNonNullElse(report.decidedAt(), Instant.EPOCH);
    String name =
        TIME.format(time) + "-" + Diagnostic.cut(report.run(), 100) + "-" + report.attempt();
    return folder
        .resolve(report.status() == Status.REJECTED ? REJECTED : ACCEPTED)
        .resolve(name.replaceAll("[^A-Za-z0-9._-]", "_"));
  }

  /** A file that was replaced since it was read is a new delivery, and stays. */
  private void moveIfSame(Path file, Path target, Stamp read) throws IOException {
    if (Stamp.of(target).isEmpty()
        && Stamp.of(file).filter(read::isSameContent).isPresent()
        && isInside(parentOf(file))) {
      createInside(parentOf(target));
      Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    }
    // It may have been replaced between the look and the move.
    if (Stamp.of(target).filter(moved -> !moved.isSameContent(read)).isPresent()
        && Stamp.of(file).isEmpty()) {
      createInside(parentOf(file));
      Files.move(target, file);
    }
  }

  /** The supplier can write to the folder, so a link in it must not lead a move elsewhere. */
  private Path createInside(Path directory) throws IOException {
    Path existing = directory;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = parentOf(existing);
    }
    if (!isInside(existing)) {
      throw new IOException(existing + " must be a folder, not a file or a link");
    }
    return Files.createDirectories(directory);
  }

  private static boolean isInside(Path directory) throws IOException {
    return Files.isDirectory(directory) && directory.toRealPath().equals(directory);
  }

  private static void deleteIfEmpty(Path directory) throws IOException {
    if (isInside(directory)) {
      try {
        Files.delete(directory);
      } catch (DirectoryNotEmptyException _) {
        // What came after the delivery was read stays for the next one.
      }
    }
  }

  private static Path parentOf(Path path) {
    return requireNonNull(path.getParent());
  }
}
