package dev.ferry.intake.delivery;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A regular file.
 *
 * @param onDisk a real path, so that no link can be put in its place later
 */
record DiskFile(String name, FileKind kind, Path onDisk, Stamp stamp) implements DeliveredFile {

  static DiskFile of(String name, FileKind kind, Path path) throws IOException {
    Path real = path.toRealPath();
    Stamp stamp = Stamp.of(real).orElseThrow(() -> new NoSuchFileException(name));
    return new DiskFile(name, kind, real, stamp);
  }

  @Override
  public long size() {
    return stamp.size();
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(onDisk, LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public boolean hasChanged() {
    return !Stamp.of(onDisk).equals(Optional.of(stamp));
  }
}
