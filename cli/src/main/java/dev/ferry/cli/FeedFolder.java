package dev.ferry.cli;

import dev.ferry.catalog.FeedDeployer;
import dev.ferry.catalog.SetupException;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.loading.FeedLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Keeps the feed files of a folder deployed. */
final class FeedFolder {
  private record Stamp(FileTime modified, long size) {}

  private final Path folder;
  private final Function<List<Feed>, List<FeedDeployer.Change>> deployer;
  private final PrintWriter err;
  private final Map<Path, Stamp> handled = new HashMap<>();
  private final Map<String, Path> fileOfFeed = new HashMap<>();
  private Map<Path, Stamp> lastLook;

  /** Deploys them all, and throws if one is wrong. */
  FeedFolder(
      Path folder, Function<List<Feed>, List<FeedDeployer.Change>> deployer, PrintWriter err) {
    this.folder = folder;
    this.deployer = deployer;
    this.err = err;
    lastLook = look();
    deploy(List.copyOf(lastLook.keySet()));
    handled.putAll(lastLook);
  }

  /** Call it at intervals. A mistake in a file is only reported, and its feed stays as it is. */
  void deployChanges() {
    Map<Path, Stamp> before = lastLook;
    lastLook = look();
    fileOfFeed.values().retainAll(lastLook.keySet());
    lastLook.forEach((file, stamp) -> {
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
    List<Feed> feeds = files.stream().map(this::load).toList();
    FeedFiles.describe(feeds, deployer.apply(feeds)).forEach(err::println);
  }

  private Feed load(Path file) {
    Feed feed = FeedLoader.load(file);
    // The file may have defined a feed of another name until now.
    fileOfFeed.values().remove(file);
    Path other = fileOfFeed.putIfAbsent(feed.name(), file);
    if (other != null) {
      throw new FeedException(file + " and " + other + " both define the feed " + feed.name());
    }
    return feed;
  }

  private Map<Path, Stamp> look() {
    Map<Path, Stamp> stamps = new TreeMap<>();
    for (Path file : FeedFiles.in(folder)) {
      try {
        stamps.put(file, new Stamp(Files.getLastModifiedTime(file), Files.size(file)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return stamps;
  }
}
