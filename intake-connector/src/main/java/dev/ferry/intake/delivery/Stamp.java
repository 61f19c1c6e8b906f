package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What the file system says of a file, which differs once the file is written or replaced.
 *
 * @param changed when it was last written or renamed here; unlike {@code modified}, no sender can
 *     set it
 */
public record Stamp(long size, Instant modified, long inode, Instant changed) {

  /** The stamp of the file itself, not of what it links to; empty if it is gone. */
  public static Optional<Stamp> of(Path file) {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    String names = unix ? "unix:size,lastModifiedTime,ino,ctime" : "size,lastModifiedTime";
    try {
      Map<String, Object> found = Files.readAttributes(file, names, LinkOption.NOFOLLOW_LINKS);
      FileTime modified = (FileTime) requireNonNull(found.get("lastModifiedTime"));
      return Optional.of(
          new Stamp(
              (long) requireNonNull(found.get("size")),
              modified.toInstant(),
              (long) found.getOrDefault("ino", 0L),
              ((FileTime) found.getOrDefault("ctime", modified)).toInstant()));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Whether it is the same file with the same content, though it may have been moved. */
  public boolean isSameContent(Stamp other) {
    return size == other.size && modified.equals(other.modified) && inode == other.inode;
  }
}
