package dev.ferry.cli;

import dev.ferry.catalog.FeedDeployer;
import dev.ferry.feeds.Feed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What {@code apply} and {@code serve --feeds} share. */
final class FeedFiles {
  private FeedFiles() {}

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

  /** A line for each feed, such as {@code created: orders, version 9c1f04ab}. */
  static List<String> describe(List<Feed> feeds, List<FeedDeployer.Change> changes) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < feeds.size(); i++) {
      String change = changes.get(i).name().toLowerCase(Locale.ROOT);
      lines.add(change + ": " + feeds.get(i).name() + ", version " + feeds.get(i).version());
    }
    return lines;
  }
}
