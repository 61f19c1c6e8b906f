package dev.ferry.feeds;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A drop folder.
 *
 * @param quiet how long files must lie unchanged; zero unless {@code ready} is {@code QUIET}
 * @param runPattern a regular expression whose first group, found in a file's name, is its run ID
 */
public record FolderSource(String folder, Ready ready, Duration quiet, @Nullable String runPattern)
    implements Source {

  /** How the supplier shows that a delivery is whole. */
  public enum Ready {
    MANIFEST,
    MARKER,
    RENAME,
    QUIET
  }
}
