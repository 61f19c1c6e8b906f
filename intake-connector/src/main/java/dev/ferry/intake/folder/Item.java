package dev.ferry.intake.folder;

import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.delivery.Stamp;
import dev.ferry.intake.manifests.FileNames;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;

/**
 * A file or folder at the top of a drop folder.
 *
 * @param files the file itself, or every file in the folder
 * @param firstSeen by Ferry's clock, as a file server's may differ
 * @param arrived by the file system's clock, when it was first seen; it orders the items
 * @param stillSince when it was last seen to change, by Ferry's clock
 */
record Item(
    Path path,
    boolean isFolder,
    Map<Path, Stamp> files,
    Instant firstSeen,
    Instant arrived,
    Instant stillSince) {

  String name() {
    return nameOf(path);
  }

  /** The name that it will have once its upload is finished. */
  String finalName() {
    return FileKind.finalName(name());
  }

  FileKind kind() {
    FileKind kind = FileKind.of(name());
    return isFolder && kind != FileKind.UNFINISHED ? FileKind.DATA : kind;
  }

  /** Whether it holds rows, or will. */
  boolean isData() {
    return kind().holdsRows() || kind() == FileKind.UNFINISHED;
  }

  Instant lastChanged() {
    return lastChangeOf(files.values());
  }

  static Instant lastChangeOf(Collection<Stamp> stamps) {
    return stamps.stream().map(Stamp::changed).max(Comparator.naturalOrder()).orElse(Instant.MIN);
  }

  static String nameOf(Path path) {
    return FileNames.canonical(String.valueOf(path.getFileName()));
  }
}
