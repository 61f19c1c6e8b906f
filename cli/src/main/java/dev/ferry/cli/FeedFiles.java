package dev.ferry.cli;

import dev.ferry.catalog.FeedDeployer;
import dev.ferry.catalog.SetupException;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.stage.Periodic;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Deploys the feed files of a folder, at once and whenever one changes. */
final class FeedFiles implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private record Stamp(FileTime modified, long size) {}

  private final Path folder;
  private final FeedDeployer deployer;
  private final PrintWriter err;
  private final Map<Path, Stamp> handled = new HashMap<>();
  private final Map<String, Path> fileOfFeed = new HashMap<>();
  private final Periodic timer;
  private Map<Path, Stamp> lastLook;

  /**
   * Throws if a file is wrong now; a later mistake is only reported, and the feed stays as it is.
   */
  FeedFiles(Path folder, FeedDeployer deployer, PrintWriter err) {
    this.folder = folder;
    this.deployer = deployer;
    this.err = err;
    lastLook = look();
    deploy(List.copyOf(lastLook.keySet()));
    handled.putAll(lastLook);
    timer = new Periodic("feed-files", INTERVAL, this::deployChanges);
  }

  /** The file itself, or the YAML and JSON files directly in the folder. */
  static List<Path> in(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^.].*\\.(ya?ml|json)"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String describe(Feed feed, FeedDeployer.Change change) {
    return change.name().toLowerCase(Locale.ROOT)
        + ": "
        + feed.name()
        + ", version "
        + feed.version();
  }

  private void deployChanges() {
    Map<Path, Stamp> before = lastLook;
    lastLook = look();
    fileOfFeed.values().retainAll(lastLook.keySet());
    lastLook.forEach(
        (file, stamp) -> {
          // A file that is still being written could be a valid feed with half of its rules.
          if (!stamp.equals(handled.get(file)) && stamp.equals(before.get(file))) {
            try {
              deploy(List.of(file));
            } catch (FeedException | SetupException e) {
              err.println("ferry: not deployed: " + e.getMessage());
            }
            handled.put(file, stamp);
          }
        });
  }

  private void deploy(List<Path> files) {
    List<Feed> feeds = files.stream().map(FeedLoader::load).toList();
    for (int i = 0; i < feeds.size(); i++) {
      Path other = fileOfFeed.putIfAbsent(feeds.get(i).name(), files.get(i));
      if (other != null && !other.equals(files.get(i))) {
        throw new FeedException(
            files.get(i) + " and " + other + " both define the feed " + feeds.get(i).name());
      }
    }
    List<FeedDeployer.Change> changes = deployer.deploy(feeds);
    for (int i = 0; i < feeds.size(); i++) {
      err.println(describe(feeds.get(i), changes.get(i)));
    }
  }

  private Map<Path, Stamp> look() {
    Map<Path, Stamp> stamps = new TreeMap<>();
    for (Path file : in(folder)) {
      try {
        stamps.put(file, new Stamp(Files.getLastModifiedTime(file), Files.size(file)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return stamps;
  }

  @Override
  public void close() {
    timer.close();
  }
}
