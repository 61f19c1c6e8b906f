package dev.ferry.feeds.loading;

import dev.ferry.feeds.FolderSource;
import java.util.List;

/** A {@code source} that is a drop folder. */
final class FolderSection {
  /** The keys of {@code source} that belong to a folder. */
  static final List<String> KEYS = List.of("folder", "ready", "runPattern");

  private FolderSection() {}

  static FolderSource parse(Section source) {
    return new FolderSource(source.require("folder").text());
  }
}
