package dev.ferry.cli.check;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** A file that appears whole or not at all: it is written under another name first. */
final class OutputFile implements AutoCloseable {
  private final Path target;
  private final boolean replaceable;
  private final Path draft;
  private final OutputStream out;

  OutputFile(Path target) throws IOException {
    this.target = target;
    // A link, a pipe or a device such as /dev/stdout is written to, never replaced.
    replaceable =
        Files.isRegularFile(target, NOFOLLOW_LINKS) || !Files.exists(target, NOFOLLOW_LINKS);
    draft =
        replaceable
            ? Files.createFile(target.resolveSibling(".ferry-" + UUID.randomUUID()))
            : Files.createTempFile("ferry-check", "");
    draft.toFile().deleteOnExit();
    if (replaceable && Files.exists(target) && supportsPermissions(target)) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
    out = new BufferedOutputStream(Files.newOutputStream(draft), 64 << 10);
  }

  OutputStream stream() {
    return out;
  }

  void keep() throws IOException {
    out.close();
    if (replaceable) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } else {
      try (OutputStream device = Files.newOutputStream(target)) {
        Files.copy(draft, device);
      }
    }
  }

  /** Also clears the target, so that an earlier check's content cannot pass for this one's. */
  void keepNothing() throws IOException {
    if (replaceable) {
      Files.deleteIfExists(target);
    } else {
      Files.write(target, new byte[0]);
    }
  }

  private static boolean supportsPermissions(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  @Override
  public void close() throws IOException {
    try (out) {
      Files.deleteIfExists(draft);
    }
  }
}
