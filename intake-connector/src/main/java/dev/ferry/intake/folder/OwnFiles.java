package dev.ferry.intake.folder;

import static java.util.Objects.requireNonNull;

import dev.ferry.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Reads and writes the files that Ferry itself keeps in a drop folder. */
final class OwnFiles {
  interface Versioned {
    int version();
  }

  private OwnFiles() {}

  /**
   * Empty if there is no such file.
   *
   * @param repair what to do before deleting the file, should it be damaged
   */
  static <T extends Versioned> Optional<T> read(
      Path file, Class<T> type, int version, String repair) throws IOException {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      try {
        T stored = Json.read(Files.readAllBytes(file), type);
        if (stored.version() == version) {
          return Optional.of(stored);
        }
      } catch (UncheckedIOException e) {
        throw new IOException(file + " is damaged; " + repair + ", then delete it", e);
      }
    }
    throw new IOException(file + " was not written by this version of Ferry");
  }

  static void writeWhole(Path file, byte[] content) throws IOException {
    Path draft = file.resolveSibling(".ferry-draft");
    Files.deleteIfExists(draft);
    Files.write(draft, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    sync(requireNonNull(file.getParent()));
  }

  static void sync(Path directory) {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    } catch (IOException _) {
      // Windows and some network file systems cannot sync a folder.
    }
  }
}
