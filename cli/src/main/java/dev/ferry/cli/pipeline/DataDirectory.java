package dev.ferry.cli.pipeline;

import dev.ferry.cluster.Cluster;
import dev.ferry.json.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;

/**
 * The embedded broker's files and this machine's state. Each part has one owner at a time, by a
 * file lock that the operating system gives up when the owner dies.
 */
record DataDirectory(Path root) {

  /** Where the process that owns the broker lets other commands use its pipeline. */
  record Endpoint(long pid, String bootstrap, String prefix) {}

  /** A folder that this process has to itself until it closes this. */
  record Claim(Path folder, FileChannel lock) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      lock.close();
      HELD.remove(folder);
    }
  }

  // Closing any channel of a file drops the whole process's lock on it, so none is opened twice.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  /** Makes the directory, for its owner's eyes only, as it holds the feeds' rows. */
  static DataDirectory at(Path root) {
    try {
      if (!Files.isDirectory(root)) {
        Files.createDirectories(root);
        if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
        }
      }
      Files.createDirectories(root.resolve("logs"));
      return new DataDirectory(root.toRealPath());
    } catch (IOException e) {
      throw CommandException.usage(
          "cannot use " + root + " as the data directory (" + e + "); see --data-dir");
    }
  }

  Path logs() {
    return root.resolve("logs");
  }

  Optional<Claim> claimBroker() throws IOException {
    Optional<Claim> claim = claim(root.resolve("kafka"));
    if (claim.isPresent()) {
      withdraw();
    }
    return claim;
  }

  /** The first free state folder of this name; a restarted process finds the same one. */
  Claim claimState(Uuid ledger, String name) throws IOException {
    for (int slot = 1; ; slot++) {
      Optional<Claim> claim = claim(root.resolve("state/" + ledger + "/" + name + "-" + slot));
      if (claim.isPresent()) {
        return claim.get();
      }
    }
  }

  /** An ID that is made once for a state folder. */
  static String instanceId(Claim state) throws IOException {
    Path file = state.folder.resolve("instance-id");
    if (!Files.exists(file) || Files.size(file) == 0) {
      Files.writeString(file, UUID.randomUUID().toString());
    }
    return Files.readString(file).strip();
  }

  Optional<Endpoint> endpoint() throws IOException {
    try {
      return Optional.of(Json.read(Files.readAllBytes(endpointFile()), Endpoint.class));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  void publish(Cluster cluster) throws IOException {
    Endpoint endpoint =
        new Endpoint(ProcessHandle.current().pid(), cluster.bootstrap(), cluster.topics().prefix());
    Path draft = Files.write(root.resolve("serve.json.new"), Json.write(endpoint));
    Files.move(draft, endpointFile(), StandardCopyOption.ATOMIC_MOVE);
  }

  void withdraw() throws IOException {
    Files.deleteIfExists(endpointFile());
  }

  private Path endpointFile() {
    return root.resolve("serve.json");
  }

  private static Optional<Claim> claim(Path folder) throws IOException {
    Files.createDirectories(folder);
    if (!HELD.add(folder)) {
      return Optional.empty();
    }
    Path file = folder.resolveSibling(folder.getFileName() + ".lock");
    Claim claim =
        new Claim(
            folder, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    if (claim.lock.tryLock() == null) {
      claim.close();
      return Optional.empty();
    }
    return Optional.of(claim);
  }
}
